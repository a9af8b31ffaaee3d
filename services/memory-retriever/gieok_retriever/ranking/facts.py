"""Lets a fact that matches the query speak for the passage that it was drawn from.

It adds only what the passage does not say itself, or a fact that quotes it would count its words twice.
"""

from collections.abc import Mapping
from uuid import UUID

import numpy as np

from gieok_retriever.arrays import Floats, isin_numbers, top_k, unit
from gieok_retriever.ranking.matches import Matches
from gieok_retriever.ranking.meaning import Meaning

FACTS = 8
"""Only the facts that match best are traced to their passages."""
DEVIATIONS_PER_MATCH = 3
"""In choosing them, a match of all the query's words is worth a vector that stands out this far."""


def fact_signals(matches: Matches, nearest: Mapping[UUID, float], meaning: Meaning) -> dict[str, Floats]:
    story, visible, hits = matches.story, matches.visible, matches.memory_hits
    if not visible.entries:
        return {}
    weights, cosines = unit(matches.memory_weights), story.memory.cosines(visible, nearest)
    stands_out = meaning.standardized(cosines).clip(0)
    strength = DEVIATIONS_PER_MATCH * hits.sums(weights, len(visible.rows)) + stands_out
    strength *= visible.is_statement
    words, closer = np.zeros((2, len(matches.timeline)), np.float32)
    for fact in top_k(strength, min(FACTS, int(np.count_nonzero(strength)))):
        if (place := _source(matches, int(visible.rows[fact]))) is not None:
            said = np.frombuffer(story.keywords.documents[matches.timeline.rows[place]], "<u4")
            added = weights * ~np.isin(matches.query.hashes, said)
            words[place] = max(words[place], added[hits.terms[hits.places == fact]].sum())
            closer[place] = max(closer[place], stands_out[fact])
    return {
        "fact words": words,
        "fact meaning": (closer - meaning.signals.get("meaning", 0)).clip(0) * (closer > 0),
    }


def _source(matches: Matches, row: int) -> int | None:
    """A fact names its whole window. Its source is the passage there that shares most of its rarer words."""
    story, timeline = matches.story, matches.timeline
    window = np.flatnonzero(isin_numbers(timeline.numbers, story.memory.revisions[row].sources))
    shared = story.keywords.overlap(story.memory.keywords.documents[row], timeline.rows[window])
    return int(window[shared.argmax()]) if shared.any() else None
