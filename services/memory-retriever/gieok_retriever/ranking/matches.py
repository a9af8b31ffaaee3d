"""What a query's words and circumstances say of every message. It needs no vector, and so waits for none."""

import numpy as np

from gieok_retriever.arrays import Floats, Ints, best, unit
from gieok_retriever.index.keywords import Hits
from gieok_retriever.index.memory import Visible
from gieok_retriever.index.story import Story
from gieok_retriever.ranking.circumstances import circumstances
from gieok_retriever.ranking.query import Query
from gieok_retriever.ranking.timeline import Timeline

MOST_TERMS = 48
MOST_SPREAD = 3_000  # matches that reach neighbours, rarest first: a common word tells little of them


class Matches:
    def __init__(self, story: Story, timeline: Timeline, visible: Visible, query: Query) -> None:
        self.story, self.timeline, self.visible, self.query = story, timeline, visible, query
        hits = story.keywords.find(query.hashes, timeline.rows)
        self.weights = query.weights(hits)
        self._counted = best(self.weights * (hits.frequency > 0), MOST_TERMS)
        self._found = self._spread(hits)
        self.signals: dict[str, Floats] = {
            "keywords": unit(self.weights)[self._counted] @ self._found,
            "tags": self._tags(),
            "length": np.log1p(story.keywords.lengths[timeline.rows]),
            **circumstances(timeline, query),
        }

    def table(self, places: Ints) -> Floats:
        """How strongly each of the query's terms reaches these places, with a row for each term."""
        table = np.zeros((len(self.weights), len(places)), np.float32)
        table[self._counted] = self._found[:, places]
        return table

    def _spread(self, hits: Hits) -> Floats:
        kind_of = np.full(len(self.weights), -1)
        kind_of[self._counted] = np.arange(len(self._counted))
        kinds = kind_of[hits.terms]
        rarest = self._counted[np.argsort(hits.frequency[self._counted], kind="stable")]
        rare = np.zeros(len(self.weights), np.bool_)
        rare[rarest[np.cumsum(hits.frequency[rarest]) <= MOST_SPREAD]] = True
        lent = rare[hits.terms]
        alone = (kinds >= 0) & ~lent
        found = self.timeline.spread(kinds[lent], hits.places[lent], hits.strengths[lent], len(self._counted))
        found[kinds[alone], hits.places[alone]] = hits.strengths[alone]
        return found

    def _tags(self) -> Floats:
        visible = self.visible
        windows = self.story.memory.tags.find(self.query.hashes, visible.tags_rows)
        scores = windows.sums(unit(self.weights), len(visible.tags_rows))
        numbers, window = visible.tagged[scores[visible.tagged[:, 1]] > 0].T
        here, places = self.timeline.locate(numbers)
        signal = np.zeros(len(self.timeline), np.float32)
        np.maximum.at(signal, places, scores[window[here]])
        return signal
