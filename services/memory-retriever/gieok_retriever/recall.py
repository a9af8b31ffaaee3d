"""Answers a recall. It reads the message, and fetches what each step of the search needs."""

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
from gieok_retriever.index.story import StoryIndex, StoryKey
from gieok_retriever.ranking import memories
from gieok_retriever.ranking.pull import Cue
from gieok_retriever.ranking.query import Query
from gieok_retriever.ranking.reading import queries_of
from gieok_retriever.ranking.search import Search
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
        key = StoryKey(request.user_id, request.story_id)
        loading = asyncio.ensure_future(self.stories.current(key))
        try:
            queries = await asyncio.to_thread(queries_of, request)
            # A message of one part is embedded while the story loads. Otherwise the story picks the parts.
            search, found = await asyncio.gather(
                self._search(loading, request, queries),
                self._embed(key, queries if len(queries) == 1 else ()),
            )
        finally:
            loading.cancel()
        searched = [cue.query for cue in search.cues]
        if len(queries) > 1:
            found = await self._embed(key, searched)
        embeddings = [[found[text] for text in query.texts] if found else [] for query in searched]
        if found and len(queries) == 1:
            self.indexer.cache_query(key, queries[0].texts[0], embeddings[0][0])
        nearest = [
            await self._nearest(key, search, *each) for each in zip(search.cues, embeddings, strict=True)
        ]
        shortlist = await compute(search.story, lambda: search.shortlist(embeddings, nearest))
        has_tokens = shortlist and found and embeddings[0][0].tokens
        tokens = await self.reader.token_vectors(key, *zip(*shortlist, strict=True)) if has_tokens else []
        return await compute(search.story, lambda: search.response(tokens))

    async def _search(
        self, loading: Awaitable[StoryIndex], request: RecallRequest, queries: Sequence[Query]
    ) -> Search:
        story = await loading
        return await compute(story, lambda: Search(story, request, queries))

    async def _embed(self, key: StoryKey, queries: Sequence[Query]) -> dict[str, Embedding]:
        """Returns nothing if the embedder is slow, down or over its quota, so that keywords still answer."""
        if not (texts := list(dict.fromkeys(text for query in queries for text in query.texts))):
            return {}
        log = CallLog(self.database, key.user_id)
        recording = nullcontext() if self.embedder.local else self.meter.recording(key.user_id, log)
        try:
            async with recording as calls, asyncio.timeout(self.embedder_seconds):
                return dict(zip(texts, await self.embedder.queries(texts, calls), strict=True))
        except TimeoutError, Unavailable:
            return {}

    async def _nearest(
        self, key: StoryKey, search: Search, cue: Cue, embeddings: Sequence[Embedding]
    ) -> dict[UUID, float]:
        if not (search.visible.entries and embeddings and cue.pull):
            return {}
        vector = cue.query.vector(embeddings)
        return await self.reader.nearest_revisions(key, vector, search.visible.hidden, memories.CANDIDATES)
