"""Chooses blocks of memory. A keyword list and a vector list are decayed by age, then fused by rank."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from gieok_contracts.recall import RecalledMemory
from gieok_retriever.arrays import Ints, Mask, top_k
from gieok_retriever.index.keywords import rarity
from gieok_retriever.index.memory import MemoryIndex, VisibleMemory
from gieok_retriever.ranking.passages import PassageRanker

CANDIDATES = 20
HALF_LIFE, DECAY_FLOOR = 40, 0.3
FUSION_K = 60
MAX_MEMORIES, RESERVED, IMPORTANT = 12, 2, 6
MIN_RARITY = 0.2


class Thresholds(NamedTuple):
    """A block is relevant if it meets either."""

    coverage: float
    """It holds this share of the query's rare words."""
    closeness: float
    """Its vector lies this share of the way from an unrelated text to the query itself."""


ASKED, UNASKED = Thresholds(0.25, 0.3), Thresholds(0.4, 0.45)


def recalled(
    memory: MemoryIndex, visible: VisibleMemory, rankers: Iterable[PassageRanker]
) -> list[RecalledMemory]:
    lists = [each for ranker in rankers for each in _relevant(ranker)]
    return [
        RecalledMemory(revision_id=memory.revisions[visible.rows[place]].id, score=score)
        for place, score in choose(lists, visible.importance, visible.pinned)
    ]


def _relevant(ranker: PassageRanker) -> Iterator[Mapping[int, float]]:
    """Yields the list by keywords and the list by vectors, with only the blocks that match well enough."""
    matches = ranker.matches
    query, hits, count = matches.query, matches.memory_hits, len(matches.visible.rows)
    least = ASKED if query.intent.seeks else UNASKED
    rare = rarity(hits.frequency, count) * query.informative
    covered = hits.sums(rare, count) >= max(least.coverage * float(np.linalg.norm(rare)), MIN_RARITY)
    cosines = matches.story.memory.cosines(matches.visible, ranker.nearest)
    passed = covered | (ranker.meaning.closeness(cosines) >= least.closeness)
    for scores in (hits.sums(matches.memory_weights, count) * passed, np.nan_to_num(cosines) * passed):
        yield {
            place: float(scores[place]) for place in top_k(scores, CANDIDATES).tolist() if scores[place] > 0
        }


def decay(later_memories: int, pinned: bool) -> float:
    """Measures age in later memories and not in time, or a holiday would wipe out a relationship."""
    return 1 if pinned else max(DECAY_FLOOR, 2 ** (-later_memories / HALF_LIFE))


def choose(lists: list[Mapping[int, float]], importance: Ints, pinned: Mask) -> list[tuple[int, float]]:
    """Returns the chosen places with their scores, best first. Each list maps relevant places to scores."""
    last = len(importance) - 1
    fused: dict[int, float] = defaultdict(float)
    for scores in lists:
        decayed = {place: score * decay(last - place, pinned[place]) for place, score in scores.items()}
        for rank, place in enumerate(sorted(decayed, key=lambda place: (-decayed[place], -place)), 1):
            fused[place] += 1 / (FUSION_K + rank)
    most_important = np.argsort(importance, kind="stable")[::-1][:RESERVED].tolist()
    reserved = [place for place in most_important if importance[place] >= IMPORTANT]
    found = sorted(fused.keys() - reserved, key=lambda place: (-fused[place], -place))
    chosen = reserved + found[: MAX_MEMORIES - len(reserved)]
    return sorted(((place, float(fused[place])) for place in chosen), key=lambda each: -each[1])
