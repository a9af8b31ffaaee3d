"""Answers a recall. The query is embedded while its words are matched."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.recall import RecallRequest, RecallResponse
from gieok_retriever.embedders.interface import Embedder
from gieok_retriever.embedders.metering import Meter
from gieok_retriever.embedding import Embedding
from gieok_retriever.index.cache import StoryCache
from gieok_retriever.index.computing import compute
from gieok_retriever.index.indexer import Indexer
from gieok_retriever.index.reader import IndexReader
from gieok_retriever.index.story import StoryKey
from gieok_retriever.ranking import memories
from gieok_retriever.ranking.matches import Matches
from gieok_retriever.ranking.messages import MessageRanker
from gieok_retriever.ranking.query import Query, parse, preparse
from gieok_retriever.ranking.timeline import TimelineMessages
from gieok_runtime.database import Database
from gieok_runtime.model_calls import CallLog
from gieok_runtime.problems import Unavailable


@dataclass(frozen=True)
class Recall:
    database: Database
    reader: IndexReader
    stories: StoryCache
    embedder: Embedder
    indexer: Indexer
    meter: Meter
    embedder_seconds: float

    async def answer(self, request: RecallRequest) -> RecallResponse:
        key, preparsed = StoryKey(request.user_id, request.story_id), preparse(request)
        # The local embedder starts before the query is fully parsed. A remote one is called only once.
        early = [preparsed.subject] if self.embedder.local else []
        embedding_early = asyncio.create_task(self._embed(key, early))
        parsing = asyncio.create_task(asyncio.to_thread(parse, preparsed, request.context))
        embeddings, matches = await asyncio.gather(
            self._embed_query(key, early, embedding_early, parsing), self._match(key, request, parsing)
        )

        async def shortlist() -> tuple[MessageRanker, list[bytes]]:
            ranker = await compute(matches.story, lambda: MessageRanker(matches, embeddings, request.limit))
            return ranker, await self._tokens(key, ranker.candidates, embeddings)

        nearest, (ranker, tokens) = await asyncio.gather(self._nearest(key, matches, embeddings), shortlist())
        if embeddings:
            self.indexer.cache_query(key, matches.query.texts[0], embeddings[0])
        return await compute(
            matches.story,
            lambda: RecallResponse(
                messages=ranker.ranked(tokens), memories=memories.recalled(matches, nearest, ranker.unrelated)
            ),
        )

    async def _embed(self, key: StoryKey, texts: Sequence[str]) -> dict[str, Embedding]:
        """Returns nothing if the embedder is slow, down or over its quota, so that keywords still answer."""
        if not texts:
            return {}
        log = CallLog(self.database, key.user_id)
        recording = nullcontext() if self.embedder.local else self.meter.recording(key.user_id, log)
        try:
            async with recording as calls, asyncio.timeout(self.embedder_seconds):
                return dict(zip(texts, await self.embedder.queries(texts, calls), strict=True))
        except TimeoutError, Unavailable:
            return {}

    async def _embed_query(
        self,
        key: StoryKey,
        early: Sequence[str],
        embedding_early: Awaitable[dict[str, Embedding]],
        parsing: Awaitable[Query],
    ) -> list[Embedding]:
        """Returns an embedding for each of the query's texts, or none if any is missing."""
        texts = (await parsing).texts
        found = await self._embed(key, [text for text in texts if text not in early]) | await embedding_early
        return [found[text] for text in texts] if found.keys() >= set(texts) else []

    async def _match(self, key: StoryKey, request: RecallRequest, parsing: Awaitable[Query]) -> Matches:
        story, query, live = await self.stories.current(key), await parsing, request.live
        return await compute(
            story,
            lambda: Matches(
                story, TimelineMessages(story, live, request.skip), story.memory.visible(live), query
            ),
        )

    async def _tokens(
        self, key: StoryKey, numbers: list[int], embeddings: Sequence[Embedding]
    ) -> list[bytes]:
        if not (numbers and embeddings and embeddings[0].tokens):
            return []
        return await self.reader.token_vectors(key, numbers)

    async def _nearest(
        self, key: StoryKey, matches: Matches, embeddings: Sequence[Embedding]
    ) -> dict[UUID, float]:
        visible, query = matches.visible, matches.query
        if not (visible.entries and embeddings and query.informative.any()):
            return {}
        vector = query.vector(embeddings)
        return await self.reader.nearest_revisions(key, vector, visible.hidden, memories.CANDIDATES)
