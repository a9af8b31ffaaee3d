"""Queries on what only an imported chat has."""

from uuid import UUID

from gieok_gateway.cards.documents import Json
from gieok_gateway.conversations.scene import Scene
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


async def backdate_summaries(db: Connection, scene: Scene) -> None:
    """To the last message that each tells of, so that it has that date and a fork after it keeps it."""
    await db.execute(
        """
        WITH story AS (UPDATE stories SET stamp = stamp + 1 WHERE user_id = $1 AND id = $2 RETURNING stamp)
        UPDATE batches b SET position = m.position, at = m.at, stamp = story.stamp
        FROM story, revisions r JOIN messages m ON m.user_id = $1 AND m.conversation_id = $3
            AND m.position = (r.body::jsonb ->> 'position')::int
        WHERE b.user_id = $1 AND b.story_id = $2 AND isempty(b.messages)
            AND (r.user_id, r.story_id, r.batch) = ($1, $2, b.number)
        """,
        scene.user.id,
        scene.timeline.story_id,
        scene.conversation_id,
    )
