"""Keeps the memory of timelines in use, so that a turn reads only the batches that are new."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from uuid import UUID

from cachetools import TTLCache

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.memory import repository
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.reader import load_context
from gieok_runtime.database import Connection, Database

IDLE_SECONDS = 1_800


class _Entry(NamedTuple):
    version: int
    stamp: int
    memory: TimelineMemory


class MemoryCache:
    def __init__(self, database: Database, max_revisions: int) -> None:
        self._database = database
        self._entries: TTLCache[UUID, _Entry] = TTLCache(
            max_revisions, IDLE_SECONDS, getsizeof=lambda entry: min(entry.memory.size + 10, max_revisions)
        )

    async def drop_idle(self) -> None:
        """Drops expired entries, which may hold deleted text. The cache does that itself only on a write."""
        self._entries.expire()

    @asynccontextmanager
    async def snapshot(
        self, user: User, conversation_id: UUID
    ) -> AsyncIterator[tuple[Connection, ConversationContext, TimelineMemory]]:
        """Opens a snapshot, and yields it with the conversation and the memory that were read in it."""
        async with self._database.snapshot() as db:
            context = await load_context(db, user, conversation_id)
            yield db, context, await self._load(db, context)

    async def read(self, user: User, conversation_id: UUID) -> tuple[ConversationContext, TimelineMemory]:
        async with self.snapshot(user, conversation_id) as (_, context, memory):
            return context, memory

    async def _load(self, db: Connection, context: ConversationContext) -> TimelineMemory:
        """Brings the cached memory up to date. `db` is the snapshot that `context` was read in."""
        timeline = context.timeline
        known = self._entries.get(timeline.id) or _Entry(0, 0, TimelineMemory())
        arrived = (
            await repository.stored_since(db, timeline, known.stamp) if context.stamp > known.stamp else []
        )
        memory = known.memory.advanced(timeline.live, arrived)
        newest = self._entries.get(timeline.id, known)
        if timeline.version >= newest.version and context.stamp >= newest.stamp:
            self._entries[timeline.id] = _Entry(timeline.version, context.stamp, memory)
        return memory


async def load_uncached(db: Connection, context: ConversationContext) -> TimelineMemory:
    """Loads memory without caching it, so that reading many timelines does not evict those in use."""
    return TimelineMemory().advanced(
        context.timeline.live, await repository.stored_since(db, context.timeline, 0)
    )
