"""Records which memories stood in a reply's prompt. Replies that were given the same ones share a record."""

from uuid import UUID

from gieok_gateway.memory import repository
from gieok_gateway.memory.standing import Standing
from gieok_gateway.story.timeline import Timeline
from gieok_runtime.database import Connection


async def save_selection(db: Connection, timeline: Timeline, standing: Standing) -> None:
    await repository.keep_selection(db, timeline, standing.id, standing.revisions)


async def selected_revisions(db: Connection, timeline: Timeline, selection_id: UUID | None) -> list[UUID]:
    return await repository.selection(db, timeline, selection_id)
