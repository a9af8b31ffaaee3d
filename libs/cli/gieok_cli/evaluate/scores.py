"""This module scores recall and latency, by kind of question."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from rich.table import Table
from rich.text import Text

from gieok_cli.evaluate.files import Question

LIMIT = 24


@dataclass(frozen=True)
class Outcome:
    question: Question
    found: Sequence[int]
    """These are the indexes of the recalled messages, best first."""
    seconds: float

    def recall(self, first: int) -> float:
        evidence = set(self.question.evidence)
        return len(evidence.intersection(self.found[:first])) / len(evidence)


@dataclass(frozen=True)
class Score:
    questions: int
    recall_at_12: float
    recall_at_24: float
    median_ms: float
    p95_ms: float


def score(outcomes: Sequence[Outcome]) -> Score:
    times = sorted(outcome.seconds * 1000 for outcome in outcomes)
    return Score(
        len(outcomes),
        fmean(outcome.recall(12) for outcome in outcomes),
        fmean(outcome.recall(LIMIT) for outcome in outcomes),
        median(times),
        times[math.ceil(len(times) * 0.95) - 1],
    )


def by_kind(outcomes: Sequence[Outcome]) -> dict[str, Score]:
    kinds = defaultdict(list)
    for outcome in outcomes:
        kinds[outcome.question.kind].append(outcome)
    return {kind: score(kinds[kind]) for kind in sorted(kinds)}


def table(title: str, outcomes: Sequence[Outcome]) -> Table:
    rows = Table("kind", title=Text(title), title_justify="left", box=None)
    for heading in ("questions", "recall@12", "recall@24", "median ms", "p95 ms"):
        rows.add_column(heading, justify="right")
    for kind, each in (*by_kind(outcomes).items(), ("all", score(outcomes))):
        recalls = (f"{recall:.3f}" for recall in (each.recall_at_12, each.recall_at_24))
        rows.add_row(Text(kind), str(each.questions), *recalls, f"{each.median_ms:.1f}", f"{each.p95_ms:.1f}")
    return rows
