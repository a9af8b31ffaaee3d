"""Records the core memory that a reply's prompt held. Replies that had the same one share a record."""

from uuid import UUID

from gieok_gateway.memory import repository
from gieok_gateway.memory.core import CoreMemory
from gieok_gateway.story.timeline import Timeline
from gieok_runtime.database import Connection


async def save_selection(db: Connection, timeline: Timeline, core_memory: CoreMemory) -> None:
    await repository.save_selection(db, timeline, core_memory.id, core_memory.revisions)


async def selected_revisions(db: Connection, timeline: Timeline, selection_id: UUID | None) -> list[UUID]:
    return await repository.selection(db, timeline, selection_id)
