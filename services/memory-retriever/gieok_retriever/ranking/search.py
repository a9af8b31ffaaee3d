"""Searches one timeline for each cue of a message, and merges what they find.

The steps do no I/O, so the caller fetches what each one asks for.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple
from uuid import UUID

import numpy as np

from gieok_contracts.recall import RecalledMessage, RecallRequest, RecallResponse, Span
from gieok_retriever.embedding import Embedding
from gieok_retriever.index.story import StoryIndex
from gieok_retriever.ranking import boilerplate, memories
from gieok_retriever.ranking.matches import Matches
from gieok_retriever.ranking.meaning import Space
from gieok_retriever.ranking.passages import PassageRanker, Ranking
from gieok_retriever.ranking.pull import Cue, cues_among
from gieok_retriever.ranking.query import Query
from gieok_retriever.ranking.timeline import TimelinePassages

CANDIDATES, FEW_CANDIDATES = 160, 32
STRONG_PULL = 4
"""A weaker cue has few candidates."""
PARTNER_SCORE = 4
"""A hit with a lower score is quoted without its partner."""
MAX_RELEVANT = 12
NARRATION_SCORE = 9.5
"""Narration brings a passage only if that scores this much, which a word shared by chance seldom does."""
PASSAGES_PER_MESSAGE = 6


class _Hit(NamedTuple):
    score: float
    relevant: bool
    place: int
    cue: Cue
    ranking: Ranking


class Search:
    def __init__(self, story: StoryIndex, request: RecallRequest, queries: Sequence[Query]) -> None:
        self.story, self._limit = story, request.limit
        self.visible = story.memory.visible(request.live)
        self._timeline = TimelinePassages(story, request.live, request.skip)
        self.cues = cues_among(queries, story, self._timeline, self.visible)
        self._matches = [Matches(story, self._timeline, self.visible, cue.query) for cue in self.cues]
        self._rankers: list[PassageRanker] = []

    def shortlist(
        self, embeddings: Sequence[Sequence[Embedding]], nearest: Sequence[Mapping[UUID, float]]
    ) -> list[tuple[int, int]]:
        """Takes each cue's embeddings and nearest revisions. Returns each candidate's number and passage."""
        space = Space(self.story, self._timeline, len(embeddings[0][0].vector)) if embeddings[0] else None
        for cue, matches, own, near in zip(self.cues, self._matches, embeddings, nearest, strict=True):
            count = CANDIDATES if cue.pull >= STRONG_PULL or not self._rankers else FEW_CANDIDATES
            self._rankers.append(PassageRanker(matches, space, own, near, max(count, 2 * self._limit)))
        rows = self._timeline.rows[np.concatenate([ranker.candidates for ranker in self._rankers])]
        return list(self.story.passages[rows][["number", "passage"]].tolist())

    def response(self, packed_tokens: Sequence[bytes]) -> RecallResponse:
        """`packed_tokens` has an entry for each passage of the shortlist, or is empty."""
        tokens = iter(packed_tokens)
        rankings = [ranker.ranked(list(islice(tokens, len(ranker.candidates)))) for ranker in self._rankers]
        hits = [hit for each in zip(self.cues, rankings, strict=True) for hit in self._hits(*each)]
        found = {each.number: each for each in self._panels()}
        for hit in sorted(hits, key=lambda hit: (not hit.relevant, -hit.score)):
            if (number := int(self._timeline.numbers[hit.place])) not in found:
                found[number] = self._recalled(hit, relevant=hit.relevant and len(found) < MAX_RELEVANT)
            if len(found) >= self._limit:
                break
        pulling = [ranker for cue, ranker in zip(self.cues, self._rankers, strict=True) if cue.pull]
        return RecallResponse(
            messages=list(found.values())[: self._limit],
            memories=memories.recalled(self.story.memory, self.visible, pulling),
        )

    def _hits(self, cue: Cue, ranking: Ranking) -> Iterator[_Hit]:
        """Yields the best passage of each message. Its score is the cue's pull, divided by its rank."""
        firsts = np.sort(np.unique(self._timeline.numbers[ranking.places], return_index=True)[1])
        related = ranking.related & (ranking.scores >= NARRATION_SCORE if cue.query.narrates else True)
        for rank, at in enumerate(firsts[: self._limit].tolist(), 1):
            relevant = bool(related[at]) and rank <= cue.pull
            yield _Hit(max(cue.pull, 0.01) / rank, relevant, int(ranking.places[at]), cue, ranking)

    def _recalled(self, hit: _Hit, *, relevant: bool) -> RecalledMessage:
        timeline = self._timeline
        partner = timeline.partner(hit.place) if hit.score >= PARTNER_SCORE else None
        return RecalledMessage(
            number=int(timeline.numbers[hit.place]),
            score=hit.score,
            relevant=relevant,
            passages=self._passages(hit),
            partner=None if partner is None else int(timeline.numbers[partner]),
            partner_passages=[] if partner is None else [timeline.span(partner)],
        )

    def _passages(self, hit: _Hit) -> list[Span]:
        """Lists the passages of a hit's message: the candidates by score, then the others by distance."""
        own, ranked = self._timeline.of_message(hit.place), hit.ranking.places
        places = ranked[(ranked >= own.start) & (ranked < own.stop)].tolist()
        places += sorted(set(own) - set(places), key=lambda place: (abs(place - hit.place), -place))
        most = min(max(int(hit.cue.pull), 1), PASSAGES_PER_MESSAGE)
        return [self._timeline.span(place) for place in places[:most]]

    def _panels(self) -> Iterator[RecalledMessage]:
        timeline, (query, pull) = self._timeline, self.cues[0]
        rows = boilerplate.asked_about(query, self.story.keywords, timeline.boilerplate, timeline.rows)
        for number, start, end in self.story.passages[rows][["number", "start", "end"]].tolist():
            yield RecalledMessage(
                number=number, score=max(pull, 1), relevant=True, passages=[(start, end)], partner=None
            )
