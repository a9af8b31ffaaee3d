"""Lets a fact that matches the query speak for the passage that it was drawn from."""

from collections.abc import Mapping
from uuid import UUID

import numpy as np

from gieok_retriever.arrays import Floats, isin_numbers, top_k, unit
from gieok_retriever.ranking.matches import Matches
from gieok_retriever.ranking.meaning import Meaning

FACTS = 8
"""Only the facts that match best are traced to their passages."""


def fact_signals(matches: Matches, nearest: Mapping[UUID, float], meaning: Meaning) -> dict[str, Floats]:
    visible, timeline = matches.visible, matches.timeline
    if not visible.entries:
        return {}
    words = matches.memory_hits.sums(unit(matches.memory_weights), len(visible.rows))
    cosines = matches.story.memory.cosines(visible, nearest)
    by_fact = {
        "fact words": words,
        "fact meaning": (meaning.standardized(cosines) - 1).clip(0),
        "fact closeness": meaning.closeness(cosines),  # This has no weight, and only decides relevance.
    }
    strength = (3 * words + by_fact["fact meaning"]) * visible.is_statement
    signals = {name: np.zeros(len(timeline), np.float32) for name in by_fact}
    for fact in top_k(strength, min(FACTS, np.count_nonzero(strength))):
        if (place := _source(matches, int(visible.rows[fact]))) is not None:
            for name, signal in signals.items():
                signal[place] = max(signal[place], by_fact[name][fact])
    return signals


def _source(matches: Matches, row: int) -> int | None:
    """A fact names its whole window. Its source is the passage there that shares most of its rarer words."""
    story, timeline = matches.story, matches.timeline
    window = np.flatnonzero(isin_numbers(timeline.numbers, story.memory.revisions[row].sources))
    shared = story.keywords.overlap(story.memory.keywords.documents[row], timeline.rows[window])
    return int(window[shared.argmax()]) if shared.any() else None
