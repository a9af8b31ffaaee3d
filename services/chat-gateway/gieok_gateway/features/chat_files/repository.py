"""Reads and writes what only an imported chat has."""

from uuid import UUID

from gieok_gateway.base.files.documents import Json
from gieok_gateway.story.timeline import Timeline
from gieok_runtime.database import Connection


async def add_header(db: Connection, user_id: UUID, conversation_id: UUID, header: Json) -> None:
    await db.execute("INSERT INTO chat_headers VALUES ($1, $2, $3)", user_id, conversation_id, header)


async def header(db: Connection, user_id: UUID, conversation_id: UUID) -> Json:
    query = "SELECT header FROM chat_headers WHERE user_id = $1 AND conversation_id = $2"
    return await db.fetchval(query, user_id, conversation_id) or {}


async def conversation_in(
    db: Connection, user_id: UUID, timeline_id: UUID, character_id: UUID
) -> UUID | None:
    found: UUID | None = await db.fetchval(
        "SELECT id FROM conversations WHERE user_id = $1 AND timeline_id = $2 AND character_id = $3 LIMIT 1",
        user_id,
        timeline_id,
        character_id,
    )
    return found


async def has_queued_edits(db: Connection, timeline: Timeline) -> bool:
    query = (
        "SELECT true FROM batches WHERE user_id = $1 AND story_id = $2 AND stamp IS NULL AND queued LIMIT 1"
    )
    return bool(await db.fetchval(query, timeline.user_id, timeline.story_id))
