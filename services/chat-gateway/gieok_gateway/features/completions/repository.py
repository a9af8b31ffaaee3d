"""These queries find a conversation by its words."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_gateway.features.completions.alignment import Segment
from gieok_gateway.story.columns import COLUMNS, IN_CONVERSATION
from gieok_gateway.story.messages import Message
from gieok_runtime.database import Connection

HITS_PER_TEXT = 16


class ConversationVersion(NamedTuple):
    conversation_id: UUID
    last_use: UUID
    """It changes with every reply."""


class Hit(NamedTuple):
    text: int
    """This is the index of the text that was found, among those asked for."""
    used: ConversationVersion
    position: int


async def used_last(db: Connection, user_id: UUID, character_id: UUID) -> ConversationVersion | None:
    row = await db.fetchrow(
        """
        SELECT id, last_use FROM conversations WHERE user_id = $1 AND character_id = $2
        ORDER BY last_use DESC LIMIT 1
        """,
        user_id,
        character_id,
    )
    return ConversationVersion(*row) if row else None


async def unchanged(db: Connection, user_id: UUID, used: ConversationVersion) -> bool:
    query = "SELECT true FROM conversations WHERE user_id = $1 AND id = $2 AND last_use = $3"
    return bool(await db.fetchval(query, user_id, *used))


async def hits(db: Connection, user_id: UUID, character_id: UUID, texts: Sequence[str]) -> list[Hit]:
    """Finds the newest few messages that begin as each text does. Forks and repetition add no work."""
    rows = await db.fetch(
        """
        SELECT asked.n - 1, found.* FROM unnest($3::text[]) WITH ORDINALITY AS asked (text, n)
        CROSS JOIN LATERAL (
            SELECT c.id, c.last_use, m.position
            FROM (
                SELECT conversation_id, position FROM messages
                WHERE user_id = $1 AND fingerprint(text) = fingerprint(asked.text) AND NOT hidden
                ORDER BY id DESC LIMIT 4 * $4
            ) m
            CROSS JOIN LATERAL (
                SELECT id, last_use FROM conversations
                WHERE user_id = $1 AND id = m.conversation_id AND character_id = $2 LIMIT 1
            ) c
            LIMIT $4
        ) found
        """,
        user_id,
        character_id,
        texts,
        HITS_PER_TEXT,
    )
    return [Hit(row[0], ConversationVersion(row[1], row[2]), row[3]) for row in rows]


async def segment(
    db: Connection,
    user_id: UUID,
    conversation_id: UUID,
    position: int,
    before: int,
    after: int,
    *,
    latest: bool,
) -> Segment:
    """Reads a number of messages up to a position, and a number after it."""
    rows = await db.fetch(
        f"""
        (SELECT {COLUMNS} FROM messages WHERE {IN_CONVERSATION} AND NOT hidden AND position <= $3
            ORDER BY position DESC LIMIT $4)
        UNION ALL
        (SELECT {COLUMNS} FROM messages WHERE {IN_CONVERSATION} AND NOT hidden AND position > $3
            ORDER BY position LIMIT $5)
        ORDER BY position
        """,
        user_id,
        conversation_id,
        position,
        before,
        after,
    )
    ((story_id, edited, deleted),) = await db.fetch(
        """
        SELECT story_id, edited, deleted FROM conversations LEFT JOIN retractions USING (user_id, story_id)
        WHERE user_id = $1 AND id = $2
        """,
        user_id,
        conversation_id,
    )
    found = [Message(*row) for row in rows]
    earlier = sum(each.position <= position for each in found)
    return Segment(
        conversation_id,
        story_id,
        found,
        starts=earlier < before,
        ends=len(found) - earlier < after,
        latest=latest,
        edited=Numbers.read(edited or ()),
        deleted=Numbers.read(deleted or ()),
    )


async def has_retracted(db: Connection, user_id: UUID, character_id: UUID) -> bool:
    query = """
        SELECT EXISTS (
            SELECT FROM retractions
            WHERE user_id = $1 AND character_id = $2 AND NOT (isempty(edited) AND isempty(deleted))
        )
    """
    return bool(await db.fetchval(query, user_id, character_id))


async def forget_deletion(db: Connection, user_id: UUID, story_id: UUID, position: int) -> None:
    """Clears the mark of a deletion, for a message that was only moved."""
    await db.execute(
        """
        UPDATE retractions SET deleted = deleted - multirange(int4range($3, $3::int + 1))
        WHERE user_id = $1 AND story_id = $2
        """,
        user_id,
        story_id,
        position,
    )


async def last_shared(db: Connection, user_id: UUID, conversation_ids: Sequence[UUID]) -> int | None:
    """Returns the position up to which the conversations are copies, or None if they share nothing."""
    position: int | None = await db.fetchval(
        """
        SELECT position FROM messages WHERE user_id = $1 AND conversation_id = ANY ($2)
        GROUP BY story_id, position, number HAVING count(*) = cardinality($2)
        ORDER BY position DESC LIMIT 1
        """,
        user_id,
        list(set(conversation_ids)),
    )
    return position


async def reply(db: Connection, user_id: UUID, reply_id: UUID) -> Message | None:
    row = await db.fetchrow(
        f"SELECT {COLUMNS} FROM messages WHERE user_id = $1 AND id = $2", user_id, reply_id
    )
    return Message(*row) if row else None


async def is_enabled(db: Connection) -> bool:
    return not await db.fetchval("SELECT true FROM switched_off WHERE feature = 'openai-endpoint'")


async def set_enabled(db: Connection, *, enabled: bool) -> None:
    if enabled:
        await db.execute("DELETE FROM switched_off WHERE feature = 'openai-endpoint'")
    else:
        await db.execute("INSERT INTO switched_off VALUES ('openai-endpoint') ON CONFLICT DO NOTHING")
