"""Computes the signals that do not depend on matching words: who spoke, when, and in what manner."""

import numpy as np

from gieok_retriever.arrays import Floats
from gieok_retriever.language.cues import Trait
from gieok_retriever.ranking.query import Query
from gieok_retriever.ranking.timeline import TimelinePassages

WEEK_SECONDS = 7 * 86_400


def metadata_signals(timeline: TimelinePassages, query: Query) -> dict[str, Floats]:
    signals = {
        "speaker": (timeline.by_user - 0.5) * query.speaker,
        "date": _date(timeline, query),
        "answer": timeline.has(query.wants),
        "statement": timeline.has(Trait.MENTIONS_TIME) / 2 - timeline.has(Trait.ENDS_WITH_QUESTION),
        "latest": np.linspace(0, query.asks_latest, len(timeline)),
    }
    return {name: np.asarray(signal, np.float32) for name, signal in signals.items()}


def _date(timeline: TimelinePassages, query: Query) -> Floats:
    """Scores 1 within a period that the query names, and less in the days after, when it is often told."""
    at, signal = timeline.at, np.zeros(len(timeline), np.float32)
    for start, end in query.periods:
        after = 0.6 * np.exp(-(at - end).clip(0) / WEEK_SECONDS)
        signal = np.maximum(signal, np.where(at < end, at >= start, after), dtype=np.float32)
    return signal
