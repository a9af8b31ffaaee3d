"""Keeps the memory of timelines in use, so that a turn reads only the batches that are new."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from uuid import UUID

from cachetools import TTLCache

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.memory import repository
from gieok_gateway.memory.state import Memory
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story.context import Scene
from gieok_runtime.database import Connection, Database

IDLE_SECONDS = 1_800


class _Entry(NamedTuple):
    version: int
    stamp: int
    memory: Memory


class Memories:
    def __init__(self, database: Database, most_revisions: int) -> None:
        self._database = database
        self._entries: TTLCache[UUID, _Entry] = TTLCache(
            most_revisions, IDLE_SECONDS, getsizeof=lambda entry: min(entry.memory.size + 10, most_revisions)
        )

    async def drop_idle(self) -> None:
        """It may hold what was deleted since, and by itself lets go only when it is written to."""
        self._entries.expire()

    @asynccontextmanager
    async def snapshot(
        self, user: User, conversation_id: UUID
    ) -> AsyncIterator[tuple[Connection, Scene, Memory]]:
        """Whatever else is read on the connection agrees with these two."""
        async with self._database.snapshot() as db:
            scene = await conversations.scene(db, user, conversation_id)
            yield db, scene, await self._of(db, scene)

    async def read(self, user: User, conversation_id: UUID) -> tuple[Scene, Memory]:
        async with self.snapshot(user, conversation_id) as (_, scene, memory):
            return scene, memory

    async def _of(self, db: Connection, scene: Scene) -> Memory:
        """`db` is the snapshot that `scene` was read in."""
        timeline = scene.timeline
        known = self._entries.get(timeline.id) or _Entry(0, 0, Memory())
        arrived = (
            await repository.stored_since(db, timeline, known.stamp) if scene.stamp > known.stamp else []
        )
        memory = known.memory.advanced(timeline.live, arrived)
        newest = self._entries.get(timeline.id, known)
        if timeline.version >= newest.version and scene.stamp >= newest.stamp:
            self._entries[timeline.id] = _Entry(timeline.version, scene.stamp, memory)
        return memory


async def uncached(db: Connection, scene: Scene) -> Memory:
    """For one who reads many timelines once, and would push out those in use."""
    return Memory().advanced(scene.timeline.live, await repository.stored_since(db, scene.timeline, 0))
