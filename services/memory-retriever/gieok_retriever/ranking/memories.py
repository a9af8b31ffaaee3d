"""Chooses blocks of memory. A keyword list and a vector list are decayed by age, then fused by rank."""

from collections import defaultdict
from collections.abc import Mapping
from uuid import UUID

import numpy as np

from gieok_contracts.recall import RecalledMemory
from gieok_retriever.arrays import Ints, Mask, top_k
from gieok_retriever.ranking import relevance
from gieok_retriever.ranking.matches import Matches

CANDIDATES = 20
HALF_LIFE, DECAY_FLOOR = 40, 0.3
FUSION_K = 60
MAX_MEMORIES, RESERVED, IMPORTANT = 12, 2, 6


def recalled(matches: Matches, nearest: Mapping[UUID, float], unrelated: float) -> list[RecalledMemory]:
    """Returns the memories to recall. `nearest` holds the cosines of the revisions closest to the query."""
    memory, visible, query = matches.story.memory, matches.visible, matches.query
    hits = memory.keywords.find(query.hashes, visible.rows)
    weights = query.weights(hits)
    scores = hits.sums(weights, len(visible.rows))
    by_keywords = top_k(scores, CANDIDATES)
    near = np.flatnonzero(np.isin(visible.rows, [memory.row_of.get(each, -1) for each in nearest]))
    cosines = np.array([nearest[memory.ids[row]] for row in visible.rows[near]], np.float32)
    passed = {
        *by_keywords[relevance.by_words(query, weights, hits.table(by_keywords))].tolist(),
        *near[relevance.by_meaning(query, weights, cosines, unrelated)].tolist(),
    }
    lists: list[Mapping[int, float]] = [
        {
            place: score
            for place, score in zip(places.tolist(), values.tolist(), strict=True)
            if place in passed and score > 0
        }
        for places, values in ((by_keywords, scores[by_keywords]), (near, cosines))
    ]
    chosen = choose(lists, visible.importance, visible.pinned)
    return [
        RecalledMemory(revision_id=memory.ids[visible.rows[place]], score=score) for place, score in chosen
    ]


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
