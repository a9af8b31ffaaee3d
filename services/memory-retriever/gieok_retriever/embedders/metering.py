"""Records a remote embedder's calls in usage, and keeps them within the user's quota."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from uuid import UUID

from gieok_runtime import model_calls_repository
from gieok_runtime.database import Database
from gieok_runtime.model_calls import CallLog
from gieok_runtime.problems import Unavailable

MIN_CALL_TOKENS = 500


@dataclass(frozen=True)
class Meter:
    database: Database
    tokens_per_day: int | None

    @asynccontextmanager
    async def recording[Log: CallLog](self, user_id: UUID, calls: Log) -> AsyncIterator[Log]:
        if self.tokens_per_day:
            async with self.database.connection() as db:
                _, tokens = await model_calls_repository.unpaid(db, user_id, MIN_CALL_TOKENS)
            if tokens >= self.tokens_per_day:
                raise Unavailable("quota_spent", "A user's daily quota of embeddings is spent.")
        try:
            yield calls
        finally:
            async with self.database.connection() as db:
                await calls.save(db)
