"""Orders the passages of a timeline's live messages, and spreads a match to its neighbours.

A *place* is an index into that order. A message outside the live set has none, so it affects no score.
Boilerplate has none either.
"""

import numpy as np

from gieok_contracts.numbers import Numbers
from gieok_contracts.recall import Span
from gieok_retriever.arrays import Floats, Ints, Mask, isin_numbers
from gieok_retriever.index.story import StoryIndex
from gieok_retriever.language.cues import Trait
from gieok_retriever.ranking.boilerplate import recurring

PAUSE_SECONDS = 3 * 3600  # A longer silence ends a session.
# This share of a match counts for a passage so many changes of speaker later, since people write in bursts.
# A question counts in full for its answer.
REACH = {-2: 0.4, -1: 0.4, 0: 0.5, 1: 0.6, 2: 0.6}
REACH_PLACES, TOPIC_PLACES = 4, 8

_REACH = np.array([0, *REACH.values(), 0], np.float32)


class TimelinePassages:
    def __init__(self, story: StoryIndex, live: Numbers, skip: Numbers) -> None:
        self._story, table = story, story.passages
        rows = np.flatnonzero(isin_numbers(table["number"], live))
        rows = rows[np.lexsort((table["number"][rows], table["position"][rows]))]
        boilerplate = recurring(table["shape"][rows], table["passage"][rows] == 0)
        self.rows, hidden = rows[~boilerplate], rows[boilerplate]
        self.boilerplate: Ints = hidden[~isin_numbers(table["number"][hidden], skip)]
        """These rows are searched only by a query that is about them."""
        self.numbers: Ints = table["number"][self.rows]
        self.at = table["at"][self.rows]
        self.by_user: Mask = table["by_user"][self.rows]
        self._traits = table["traits"][self.rows]
        self.eligible = ~isin_numbers(self.numbers, skip)
        self.session = np.cumsum(np.abs(np.diff(self.at, prepend=self.at[:1])) > PAUSE_SECONDS)
        self._message = np.cumsum(np.diff(self.numbers, prepend=0) != 0)
        self._burst = np.cumsum(np.diff(self.by_user, prepend=self.by_user[:1]))
        self._asks = self.has(Trait.HAS_QUESTION)

    def __len__(self) -> int:
        return len(self.rows)

    def has(self, trait: Trait) -> Mask:
        return np.asarray(self._traits & int(trait), np.bool_)

    def of_message(self, place: int) -> range:
        """Returns the places of all the passages of this one's message."""
        return range(*np.searchsorted(self._message, self._message[place] + np.arange(2)))

    def span(self, place: int) -> Span:
        passage = self._story.passages[self.rows[place]]
        return int(passage["start"]), int(passage["end"])

    def reach(self, sources: Ints, targets: Ints) -> Floats:
        """Returns the share of a match at each source that counts at its target. The two arrays broadcast."""
        changes = self._burst[targets] - self._burst[sources]
        in_full = (sources == targets) | (changes == 1) & self._asks[sources]
        share = np.where(in_full, 1, _REACH.take(changes + len(_REACH) // 2, mode="clip"))
        reach: Floats = share * self.on_topic(sources, targets, REACH_PLACES)
        return reach

    def on_topic(self, sources: Ints, targets: Ints, within: int = TOPIC_PLACES) -> Mask:
        """Marks the pairs that are close together in one session.

        A source that is already in the prompt does not count, because it is often the query itself.
        """
        together = (np.abs(targets - sources) <= within) & (self.session[sources] == self.session[targets])
        on_topic: Mask = together & self.eligible[sources]
        return on_topic

    def spread(self, kinds: Ints, places: Ints, strengths: Floats, count: int) -> Floats:
        """Returns, for each of `count` kinds of match and each place, the strongest match that reaches it.

        It is not the sum: a message gains by holding more of the query, and not by repeating a word.
        """
        spread = np.zeros(count * len(self), np.float32)
        targets = (places + np.arange(-REACH_PLACES, REACH_PLACES + 1)[:, None]).clip(0, len(self) - 1)
        reached = strengths * self.reach(places, targets)
        np.maximum.at(spread, (kinds * len(self) + targets).ravel(), reached.ravel())
        return spread.reshape(count, len(self))

    def partner(self, place: int) -> int | None:
        """Returns the place of the passage that this one answers, or else of the one that answers it."""
        answers = not self.by_user[place] or (place > 0 and self._asks[place - 1] and not self._asks[place])
        for other in (place - 1, place + 1) if answers else (place + 1, place - 1):
            if 0 <= other < len(self) and self.by_user[other] != self.by_user[place]:
                replied = self.session[other] == self.session[place] or self.by_user[min(place, other)]
                if replied:
                    return other if self.eligible[other] else None
        return None
