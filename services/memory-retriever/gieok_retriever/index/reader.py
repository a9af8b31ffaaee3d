"""Reads the parts of the index that a replica does not cache."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_retriever.arrays import Floats
from gieok_retriever.index import search_repository as repository
from gieok_retriever.index.story import StoryKey
from gieok_runtime.database import Database


@dataclass(frozen=True)
class IndexReader:
    """A reader sees the vectors of one embedder, and holds a connection for one query at a time."""

    database: Database
    embedder: str

    async def token_vectors(
        self, key: StoryKey, numbers: Sequence[int], passages: Sequence[int]
    ) -> list[bytes]:
        async with self.database.connection() as db:
            return await repository.tokens_of(db, key, self.embedder, numbers, passages)

    async def nearest_revisions(
        self, key: StoryKey, vector: Floats, hidden: Sequence[UUID], limit: int
    ) -> dict[UUID, float]:
        async with self.database.connection() as db:
            return await repository.nearest_revisions(db, key, self.embedder, vector, hidden, limit)

    async def indexed(self, key: StoryKey) -> Numbers:
        async with self.database.connection() as db:
            return await repository.indexed(db, key, self.embedder)

    async def totals(self) -> dict[str, int]:
        async with self.database.connection() as db:
            return await repository.totals(db, self.embedder)
