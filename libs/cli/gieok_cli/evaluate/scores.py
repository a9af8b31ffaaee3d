"""This module scores recall, the prompt and latency, by kind of question."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from rich.table import Table
from rich.text import Text

from gieok_cli.evaluate.files import Message, Question

LIMIT = 24


@dataclass(frozen=True)
class Prompted:
    """It says what a turn with the question would give the model."""

    evidence: float | None
    """The prompt holds this share of the evidence."""
    quoted: int
    tokens: int


def evidence_in_prompt(
    question: Question, messages: Sequence[Message], shown: Mapping[int, str]
) -> float | None:
    """`shown` maps the index of each message in the prompt to the text that stands there for it."""
    answer = _folded(question.answer) if isinstance(question.answer, str) else ""

    def holds(index: int) -> bool:
        return index in shown and (
            answer in _folded(shown[index]) or answer not in _folded(messages[index].text)
        )

    return _mean(map(holds, set(question.evidence)))


@dataclass(frozen=True)
class Outcome:
    question: Question
    found: Sequence[int]
    """These are the indexes of the recalled messages, best first."""
    seconds: float
    prompted: Prompted | None = None

    def recall(self, first: int) -> float | None:
        return _mean(index in self.found[:first] for index in set(self.question.evidence))


@dataclass(frozen=True)
class Score:
    """A share is None if no question has evidence."""

    questions: int
    recall_at_12: float | None
    recall_at_24: float | None
    in_prompt: float | None
    quoted: float | None
    tokens: float | None
    median_ms: float
    p95_ms: float


def score(outcomes: Sequence[Outcome]) -> Score:
    times = sorted(outcome.seconds * 1000 for outcome in outcomes)
    prompts = [outcome.prompted for outcome in outcomes if outcome.prompted]
    return Score(
        len(outcomes),
        _mean(outcome.recall(12) for outcome in outcomes),
        _mean(outcome.recall(LIMIT) for outcome in outcomes),
        _mean(each.evidence for each in prompts),
        _mean(each.quoted for each in prompts),
        _mean(each.tokens for each in prompts),
        median(times),
        times[math.ceil(len(times) * 0.95) - 1],
    )


def by_kind(outcomes: Sequence[Outcome]) -> dict[str, Score]:
    kinds = defaultdict(list)
    for outcome in outcomes:
        kinds[outcome.question.kind].append(outcome)
    return {kind: score(kinds[kind]) for kind in sorted(kinds)}


COLUMNS = {
    "questions": ("asked", "d"),
    "recall_at_12": ("recall\n@12", ".3f"),
    "recall_at_24": ("recall\n@24", ".3f"),
    "in_prompt": ("in the\nprompt", ".3f"),
    "quoted": ("quoted", ".1f"),
    "tokens": ("tokens", ".0f"),
    "median_ms": ("median\nms", ".1f"),
    "p95_ms": ("p95\nms", ".1f"),
}


def table(title: str, outcomes: Sequence[Outcome]) -> Table:
    rows = Table("kind", title=Text(title), title_justify="left", box=None)
    for heading, _ in COLUMNS.values():
        rows.add_column(heading, justify="right")
    for kind, each in (*by_kind(outcomes).items(), ("all", score(outcomes))):
        figures = ((getattr(each, name), form) for name, (_, form) in COLUMNS.items())
        rows.add_row(
            Text(kind), *("-" if figure is None else format(figure, form) for figure, form in figures)
        )
    return rows


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())
