"""Compares a query's vector with every passage's. Each embedder has its own scale, which the story shows."""

from collections.abc import Sequence

import numpy as np

from gieok_retriever.arrays import Floats, Ints, unit
from gieok_retriever.index.story import StoryIndex
from gieok_retriever.ranking.timeline import TimelinePassages

SHORT_WORDS = 8  # A passage of this many words is a third as commonplace as one of none.
MIN_DEVIATION = 0.02
SAMPLE = 256  # The mean vector is that of at most this many passages.


class Space:
    """Holds the vectors of a timeline's passages, which all its queries share."""

    def __init__(self, story: StoryIndex, timeline: TimelinePassages, dimensions: int) -> None:
        self.timeline, self._vectors, self._dimensions = timeline, story.vectors, dimensions
        self._indexes = story.vector_of[timeline.rows]
        known = self._indexes[self._indexes >= 0]
        sample = story.vectors.take(known[:: len(known) // SAMPLE + 1], dimensions)
        self._mean = sample.sum(axis=0) / max(len(sample), 1)
        typical = self.cosines(self._mean)
        shortness = np.exp(-story.keywords.lengths[timeline.rows] / SHORT_WORDS)
        self.commonplace: Floats = np.nan_to_num(typical - self._mean @ self._mean) * shortness
        """It is high for a short passage that is close to everything, as "Sounds good!" is."""

    def cosines(self, vector: Floats) -> Floats:
        """Returns each passage's cosine with the vector, or NaN where it has no vector of that size."""
        return np.append(self._vectors.cosines(vector), np.float32("nan"))[self._indexes]

    def likeness(self, places: Ints, best: Sequence[int] | Ints) -> Floats:
        """Measures how like each of these passages is to the others among the `best`, which index `places`."""
        vectors = self._vectors.take(self._indexes[places], self._dimensions)
        vectors = unit(vectors - self._mean) * vectors.any(axis=1, keepdims=True)
        cosines = vectors @ vectors[best].T
        likeness: Floats = (cosines * (cosines < 0.999)).sum(axis=1)
        return likeness


class Meaning:
    """Without a vector it has no signals, and nothing is close."""

    def __init__(self, space: Space | None, vector: Floats | None) -> None:
        self._mean, self._deviation, self._unrelated = 0.0, 1.0, 0.0
        self.signals: dict[str, Floats] = {}
        if space is None or vector is None:
            return
        cosines = space.cosines(vector)
        if not len(known := cosines[~np.isnan(cosines)]):
            return
        self._mean, self._deviation = float(known.mean()), max(float(known.std()), MIN_DEVIATION)
        self._unrelated = float(np.partition(known, len(known) // 4)[len(known) // 4])
        meaning = self.standardized(cosines)
        close = np.flatnonzero(meaning > 1)
        self.signals = {
            "meaning": meaning,
            "nearby meaning": space.timeline.spread(np.zeros_like(close), close, meaning[close] - 1, 1)[0],
            "commonplace": space.commonplace / np.float32(self._deviation),
            "closeness": self.closeness(cosines),  # This has no weight, and only decides relevance.
        }

    def standardized(self, cosines: Floats) -> Floats:
        """Counts the standard deviations above the story's mean. A missing cosine gives 0."""
        return np.nan_to_num((cosines - self._mean) / self._deviation)

    def closeness(self, cosines: Floats) -> Floats:
        """Gives 0 for an unrelated text, and 1 for the query itself."""
        return np.nan_to_num((cosines - self._unrelated) / max(1 - self._unrelated, MIN_DEVIATION))
