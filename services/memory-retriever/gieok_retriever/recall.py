"""Answers a recall. The query is embedded while its words are matched."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.recall import RecallRequest, Recollection
from gieok_retriever.computing import compute
from gieok_retriever.embedders.interface import Embedder, Embedding
from gieok_retriever.embedders.metering import Meter
from gieok_retriever.index import search_repository as repository
from gieok_retriever.index.cache import Stories
from gieok_retriever.index.indexer import Indexer
from gieok_retriever.index.write_repository import Key
from gieok_retriever.ranking import memories
from gieok_retriever.ranking.matches import Matches
from gieok_retriever.ranking.query import Query, read, skim
from gieok_retriever.ranking.scenes import Scenes
from gieok_retriever.ranking.timeline import Timeline
from gieok_runtime.database import Database
from gieok_runtime.model_calls import CallLog
from gieok_runtime.problems import Unavailable


@dataclass(frozen=True)
class Recall:
    database: Database
    stories: Stories
    embedder: Embedder
    indexer: Indexer
    meter: Meter
    embedder_seconds: float

    async def answer(self, request: RecallRequest) -> Recollection:
        key, skimmed = Key(request.user_id, request.story_id), skim(request)
        early = [skimmed.subject] if self.embedder.local else []  # a remote one is called only once
        begun = asyncio.create_task(self._embed(key, early))
        reading = asyncio.create_task(asyncio.to_thread(read, skimmed, request.context))
        embeddings, matches = await asyncio.gather(
            self._embed_query(key, early, begun, reading), self._match(key, request, reading)
        )

        async def shortlist() -> tuple[Scenes, list[bytes]]:
            scenes = await compute(matches.story, lambda: Scenes(matches, embeddings, request.limit))
            return scenes, await self._tokens(key, scenes.candidates, embeddings)

        nearest, (scenes, tokens) = await asyncio.gather(self._nearest(key, matches, embeddings), shortlist())
        if embeddings:
            self.indexer.expect(key, matches.query.texts[0], embeddings[0])
        return await compute(
            matches.story,
            lambda: Recollection(
                messages=scenes.ranked(tokens), memories=memories.recalled(matches, nearest, scenes.unrelated)
            ),
        )

    async def _embed(self, key: Key, texts: Sequence[str]) -> dict[str, Embedding]:
        """Nothing if the embedder is slow, down or over its quota: keywords still answer in time."""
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
        key: Key,
        early: Sequence[str],
        begun: Awaitable[dict[str, Embedding]],
        reading: Awaitable[Query],
    ) -> list[Embedding]:
        """All of its texts, or none."""
        texts = (await reading).texts
        found = await self._embed(key, [text for text in texts if text not in early]) | await begun
        return [found[text] for text in texts] if found.keys() >= set(texts) else []

    async def _match(self, key: Key, request: RecallRequest, reading: Awaitable[Query]) -> Matches:
        story, query, live = await self.stories.current(key), await reading, request.live
        return await compute(
            story,
            lambda: Matches(story, Timeline(story, live, request.skip), story.memory.visible(live), query),
        )

    async def _tokens(self, key: Key, numbers: list[int], embeddings: Sequence[Embedding]) -> list[bytes]:
        if not (numbers and embeddings and embeddings[0].tokens):
            return []
        async with self.database.connection() as db:
            return await repository.tokens_of(db, key, self.embedder.name, numbers)

    async def _nearest(
        self, key: Key, matches: Matches, embeddings: Sequence[Embedding]
    ) -> dict[UUID, float]:
        visible, query = matches.visible, matches.query
        if not (visible.entries and embeddings and query.telling.any()):
            return {}
        async with self.database.connection() as db:
            return await repository.nearest_revisions(
                db, key, self.embedder.name, query.vector(embeddings), visible.hidden, memories.CANDIDATES
            )
