"""Scores every passage by the query's keywords and by metadata."""

import numpy as np

from gieok_retriever.arrays import Floats, top_k, unit
from gieok_retriever.index.keywords import Hits
from gieok_retriever.index.memory import VisibleMemory
from gieok_retriever.index.story import StoryIndex
from gieok_retriever.ranking.metadata import metadata_signals
from gieok_retriever.ranking.query import Query
from gieok_retriever.ranking.timeline import TimelinePassages

MAX_TERMS = 48
# Only this many matches count for their neighbours, the rarest first. A common word says little about them.
MAX_SPREAD = 3_000


class Matches:
    def __init__(
        self, story: StoryIndex, timeline: TimelinePassages, visible: VisibleMemory, query: Query
    ) -> None:
        self.story, self.timeline, self.visible, self.query = story, timeline, visible, query
        hits = story.keywords.find(query.hashes, timeline.rows)
        self.weights = query.weights(hits)
        self.memory_hits = story.memory.keywords.find(query.hashes, visible.rows)
        self.memory_weights = query.weights(self.memory_hits)
        self._counted = top_k(self.weights * (hits.frequency > 0), MAX_TERMS)
        self.signals: dict[str, Floats] = {
            "keywords": unit(self.weights)[self._counted] @ self._spread(hits),
            "tags": self._tags(),
            "length": np.log1p(story.keywords.lengths[timeline.rows]),
            **metadata_signals(timeline, query),
        }

    def _spread(self, hits: Hits) -> Floats:
        kind_of = np.full(len(self.weights), -1)
        kind_of[self._counted] = np.arange(len(self._counted))
        kinds = kind_of[hits.terms]
        rarest = self._counted[np.argsort(hits.frequency[self._counted], kind="stable")]
        rare = np.zeros(len(self.weights), np.bool_)
        rare[rarest[np.cumsum(hits.frequency[rarest]) <= MAX_SPREAD]] = True
        spreading = rare[hits.terms]
        alone = (kinds >= 0) & ~spreading
        found = self.timeline.spread(
            kinds[spreading], hits.places[spreading], hits.strengths[spreading], len(self._counted)
        )
        found[kinds[alone], hits.places[alone]] = hits.strengths[alone]
        return found

    def _tags(self) -> Floats:
        visible = self.visible
        windows = self.story.memory.tags.find(self.query.hashes, visible.tags_rows)
        scores = windows.sums(unit(self.weights), len(visible.tags_rows))
        numbers, window = visible.tagged[scores[visible.tagged[:, 1]] > 0].T
        # The last entry stands for all higher numbers.
        by_number = np.zeros(numbers.max(initial=0) + 2, np.float32)
        np.maximum.at(by_number, numbers, scores[window])
        return by_number.take(self.timeline.numbers, mode="clip")
