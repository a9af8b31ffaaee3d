"""Answers a recall. The query is embedded while its words are matched."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.recall import RecallRequest, Recollection
from gieok_retriever.computing import compute
from gieok_retriever.embedders.interface import Embedder, EmbedderFailed, Embedding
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


@dataclass(frozen=True)
class Recall:
    database: Database
    stories: Stories
    embedder: Embedder
    indexer: Indexer
    embedder_seconds: float

    async def answer(self, request: RecallRequest) -> Recollection:
        key, skimmed = Key(request.user_id, request.story_id), skim(request)
        reading = asyncio.create_task(asyncio.to_thread(read, skimmed, request.context))
        embeddings, matches = await asyncio.gather(
            self._embed(skimmed.subject, reading), self._match(key, request, reading)
        )
        size = len(matches.story.messages)
        scenes = await compute(size, lambda: Scenes(matches, embeddings, request.limit))
        tokens, nearest = await asyncio.gather(
            self._tokens(key, scenes.candidates, embeddings), self._nearest(key, matches, embeddings)
        )
        if embeddings:
            self.indexer.expect(key, matches.query.texts[0], embeddings[0])
        return await compute(
            size,
            lambda: Recollection(
                messages=scenes.ranked(tokens), memories=memories.recalled(matches, nearest, scenes.unrelated)
            ),
        )

    async def _embed(self, subject: str, reading: Awaitable[Query]) -> list[Embedding]:
        """Nothing if the embedder is slow or down: keywords still answer in time."""

        async def others() -> dict[str, Embedding]:
            texts = [text for text in (await asyncio.shield(reading)).texts if text != subject]
            return dict(zip(texts, await self.embedder.queries(texts), strict=True)) if texts else {}

        try:
            async with asyncio.timeout(self.embedder_seconds):
                [own], rest = await asyncio.gather(self.embedder.queries([subject]), others())
        except (TimeoutError, EmbedderFailed):
            return []
        return [rest.get(text, own) for text in (await reading).texts]

    async def _match(self, key: Key, request: RecallRequest, reading: Awaitable[Query]) -> Matches:
        story, query, live = await self.stories.current(key), await reading, request.live
        return await compute(
            len(story.messages),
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
