"""Compares a query's vector with every passage's. Each embedder has its own scale, which the story shows."""

from collections.abc import Sequence

import numpy as np

from gieok_retriever.arrays import Floats
from gieok_retriever.embedding import Embedding
from gieok_retriever.ranking.matches import Matches

SHORT_WORDS = 8  # A passage of this many words is a third as commonplace as one of none.
MIN_DEVIATION = 0.02


class Meaning:
    def __init__(self, matches: Matches, embeddings: Sequence[Embedding]) -> None:
        timeline = matches.timeline
        self._mean, self._deviation, self._unrelated = 0.0, 1.0, 0.0
        self.signals: dict[str, Floats] = {}
        if not embeddings:
            return
        vector = matches.query.vector(embeddings)
        cosines = timeline.cosines(vector)
        if not len(known := cosines[~np.isnan(cosines)]):
            return
        self._mean, self._deviation = float(known.mean()), max(float(known.std()), MIN_DEVIATION)
        self._unrelated = float(np.partition(known, len(known) // 4)[len(known) // 4])
        meaning = self.standardized(cosines)
        close = np.flatnonzero(meaning > 1)
        shortness = np.exp(-matches.story.keywords.lengths[timeline.rows] / SHORT_WORDS)
        self.signals = {
            "meaning": meaning,
            "nearby meaning": timeline.spread(np.zeros_like(close), close, meaning[close] - 1, 1)[0],
            "commonplace": timeline.typicality(len(vector)) / np.float32(self._deviation) * shortness,
            "closeness": self.closeness(cosines),  # This has no weight, and only decides relevance.
        }

    def standardized(self, cosines: Floats) -> Floats:
        """Counts the standard deviations above the story's mean. A missing cosine gives 0."""
        return np.nan_to_num((cosines - self._mean) / self._deviation)

    def closeness(self, cosines: Floats) -> Floats:
        """Gives 0 for an unrelated text, and 1 for the query itself."""
        return np.nan_to_num((cosines - self._unrelated) / max(1 - self._unrelated, MIN_DEVIATION))
