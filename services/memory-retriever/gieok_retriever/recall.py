"""Answers a recall. All that computes runs in a thread, so that one long story holds up no other."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.recall import RecalledMessage, RecallRequest, Recollection
from gieok_retriever.embedders.interface import Embedder, EmbedderFailed, Embedding
from gieok_retriever.index import search_repository as repository
from gieok_retriever.index.cache import Stories
from gieok_retriever.index.indexer import Indexer
from gieok_retriever.index.write_repository import Key
from gieok_retriever.ranking import memories
from gieok_retriever.ranking.matches import Matches
from gieok_retriever.ranking.query import Query, read
from gieok_retriever.ranking.scenes import Scenes
from gieok_retriever.ranking.timeline import Timeline
from gieok_runtime.database import Database


@dataclass(frozen=True)
class Recall:
    database: Database
    stories: Stories
    embedder: Embedder
    indexer: Indexer
    embedder_seconds: float

    async def answer(self, request: RecallRequest) -> Recollection:
        key = Key(request.user_id, request.story_id)
        query = await asyncio.to_thread(read, request)
        embeddings, matches = await asyncio.gather(self._embed(query), self._match(key, request, query))
        (scenes, messages), nearest = await asyncio.gather(
            self._scenes(key, matches, embeddings, request.limit), self._nearest(key, matches, embeddings)
        )
        if embeddings:
            self.indexer.expect(key, query.texts[0], embeddings[0])
        blocks = await asyncio.to_thread(
            memories.recalled, matches.story.memory, matches.visible, query, nearest, scenes.unrelated
        )
        return Recollection(messages=messages, memories=blocks)

    async def _embed(self, query: Query) -> list[Embedding]:
        """Nothing if the embedder is slow or down: keywords still answer in time."""
        try:
            async with asyncio.timeout(self.embedder_seconds):
                return await self.embedder.queries(query.texts)
        except (TimeoutError, EmbedderFailed):
            return []

    async def _match(self, key: Key, request: RecallRequest, query: Query) -> Matches:
        story, live = await self.stories.current(key), request.live
        return await asyncio.to_thread(
            lambda: Matches(story, Timeline(story, live, request.skip), story.memory.visible(live), query)
        )

    async def _scenes(
        self, key: Key, matches: Matches, embeddings: Sequence[Embedding], limit: int
    ) -> tuple[Scenes, list[RecalledMessage]]:
        scenes, tokens = await asyncio.to_thread(Scenes, matches, embeddings, limit), []
        if scenes.candidates and embeddings and embeddings[0].tokens:
            async with self.database.connection() as db:
                tokens = await repository.tokens_of(db, key, self.embedder.name, scenes.candidates)
        return scenes, await asyncio.to_thread(scenes.ranked, tokens)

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
