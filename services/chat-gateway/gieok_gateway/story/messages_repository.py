"""Reads and writes messages."""

from collections.abc import Iterable, Sequence
from uuid import UUID

import asyncpg

from gieok_contracts.numbers import Numbers
from gieok_gateway.story.columns import COLUMNS, FIELDS, IN_CONVERSATION
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import END, Message
from gieok_gateway.story.timeline import Timeline
from gieok_runtime.database import Connection
from gieok_runtime.ids import new_id
from gieok_runtime.problems import NotFound

ROWS_AT_ONCE = 500
# The other variants can be very large, so this reads only how many there are. Never store such a message.
OUTLINE = COLUMNS.replace("others", "to_jsonb(array_fill('{}'::jsonb, ARRAY[jsonb_array_length(others)]))")
NUMBERS = "coalesce(range_agg(int4range(number, number + 1)) FILTER (WHERE number IS NOT NULL), '{}')"
# The conversations whose messages a timeline's numbers stand for, are found from `_timeline_arguments`.
TIMELINE_CONVERSATIONS = (
    "$4::uuid[] || ARRAY(SELECT id FROM conversations WHERE user_id = $1 AND timeline_id = $3)"
)
# With `= ANY`, the planner would take a conversation for a few rows, and read all of it to find one.
IN_TIMELINE = (
    f"user_id = $1 AND story_id = $2 AND array_position({TIMELINE_CONVERSATIONS}, conversation_id) > 0"
)


def _conversation_arguments(context: ConversationContext) -> tuple[UUID, UUID]:
    return context.user.id, context.conversation_id


def _timeline_arguments(timeline: Timeline) -> tuple[UUID, UUID, UUID, Sequence[UUID]]:
    return timeline.user_id, timeline.story_id, timeline.id, timeline.inherits


def _messages(rows: Iterable[asyncpg.Record]) -> list[Message]:
    return [Message(*row) for row in rows]


async def add(db: Connection, timeline: Timeline, messages: Sequence[Message]) -> None:
    """Each statement takes many, since the triggers that count storage run once a statement."""
    for start in range(0, len(messages), ROWS_AT_ONCE):
        await db.execute(
            f"""
            INSERT INTO messages (user_id, story_id, {COLUMNS})
            SELECT $1, $2, {COLUMNS} FROM jsonb_populate_recordset(NULL::messages, $3)
            """,
            timeline.user_id,
            timeline.story_id,
            messages[start : start + ROWS_AT_ONCE],
        )


async def update(db: Connection, user_id: UUID, message: Message) -> None:
    await db.execute(
        """
        UPDATE messages SET number = $3, text = $4, origin = $5, others = $6, selected = $7
        WHERE user_id = $1 AND id = $2
        """,
        user_id,
        message.id,
        message.number,
        message.text,
        message.origin,
        message.others,
        message.selected,
    )


async def one(db: Connection, context: ConversationContext, message_id: UUID) -> Message:
    row = await db.fetchrow(
        f"SELECT {COLUMNS} FROM messages WHERE user_id = $1 AND id = $2", context.user.id, message_id
    )
    if row and row["conversation_id"] == context.conversation_id:
        return Message(*row)
    raise NotFound("message")


async def after(
    db: Connection, context: ConversationContext, position: int, limit: int, *, variants: bool = False
) -> list[Message]:
    """Returns the oldest first."""
    columns = COLUMNS if variants else OUTLINE
    query = (
        f"SELECT {columns} FROM messages WHERE {IN_CONVERSATION} AND position > $3 ORDER BY position LIMIT $4"
    )
    return _messages(await db.fetch(query, *_conversation_arguments(context), position, limit))


async def before(
    db: Connection, context: ConversationContext, position: int, limit: int, *, hidden: bool
) -> list[Message]:
    """Returns the newest first."""
    query = f"""
        SELECT {OUTLINE} FROM messages WHERE {IN_CONVERSATION} AND position < $3 AND ($5 OR NOT hidden)
        ORDER BY position DESC LIMIT $4
    """
    return _messages(await db.fetch(query, *_conversation_arguments(context), position, limit, hidden))


async def answered_by(db: Connection, context: ConversationContext, reply: Message) -> Message | None:
    query = f"""
        SELECT {COLUMNS} FROM messages
        WHERE {IN_CONVERSATION} AND position < $3 AND role = 'user' AND NOT hidden
        ORDER BY position DESC LIMIT 1
    """
    row = await db.fetchrow(query, *_conversation_arguments(context), reply.position)
    return Message(*row) if row else None


async def numbered(db: Connection, timeline: Timeline, numbers: Iterable[int]) -> list[Message]:
    """Returns those that are live in the timeline, in story order."""
    if not (wanted := [number for number in numbers if number in timeline.live]):
        return []
    query = f"SELECT {OUTLINE} FROM messages WHERE {IN_TIMELINE} AND number = ANY ($5) ORDER BY position"
    return _messages(await db.fetch(query, *_timeline_arguments(timeline), wanted))


async def unsealed(db: Connection, context: ConversationContext) -> list[Message]:
    """Returns the timeline's newest reply and this conversation's greeting, while they have no number."""
    query = f"""
        SELECT {COLUMNS} FROM messages
        WHERE {IN_TIMELINE} AND number IS NULL AND NOT hidden
            AND conversation_id <> ALL ($4)
            AND (conversation_id = $5 OR NOT greeting)
        ORDER BY position
    """
    return _messages(await db.fetch(query, *_timeline_arguments(context.timeline), context.conversation_id))


async def later_in(db: Connection, timeline: Timeline, position: int) -> Numbers:
    """Returns the numbers of a timeline's messages after a position."""
    query = f"""
        SELECT {NUMBERS} FROM messages
        WHERE user_id = $1 AND story_id = $2 AND conversation_id = ANY ({TIMELINE_CONVERSATIONS})
            AND position > $5
    """
    return Numbers.read(await db.fetchval(query, *_timeline_arguments(timeline), position))


async def numbers(db: Connection, context: ConversationContext, first: int, last: int) -> Numbers:
    query = f"SELECT {NUMBERS} FROM messages WHERE {IN_CONVERSATION} AND position BETWEEN $3 AND $4"
    return Numbers.read(await db.fetchval(query, *_conversation_arguments(context), first, last))


async def delete(db: Connection, context: ConversationContext, first: int, last: int) -> Numbers:
    """Deletes the messages between two positions. Returns the numbers that they had."""
    query = f"""
        WITH gone AS (
            DELETE FROM messages WHERE {IN_CONVERSATION} AND position BETWEEN $3 AND $4 RETURNING number
        )
        SELECT {NUMBERS} FROM gone
    """
    return Numbers.read(await db.fetchval(query, *_conversation_arguments(context), first, last))


async def size(db: Connection, context: ConversationContext, last: int = END) -> tuple[int, int]:
    """Counts the messages up to a position, and their bytes."""
    query = f"""
        SELECT count(*), coalesce(sum(message_bytes(text, origin, others)), 0) FROM messages
        WHERE {IN_CONVERSATION} AND position <= $3
    """
    ((count, total),) = await db.fetch(query, *_conversation_arguments(context), last)
    return count, total


async def copy(db: Connection, context: ConversationContext, last: int, into: UUID) -> None:
    """Copies the messages up to a position. The copies have ids of their own, and the same numbers."""
    count = await db.fetchval(
        f"SELECT count(*) FROM messages WHERE {IN_CONVERSATION} AND position <= $3",
        *_conversation_arguments(context),
        last,
    )
    rest = ", ".join(name for name in FIELDS if name not in ("id", "conversation_id"))
    await db.execute(
        f"""
        INSERT INTO messages (user_id, story_id, conversation_id, id, {rest})
        SELECT user_id, story_id, $4, ($5::uuid[])[row_number() OVER (ORDER BY position)], {rest}
        FROM messages WHERE {IN_CONVERSATION} AND position <= $3
        """,
        *_conversation_arguments(context),
        last,
        into,
        [new_id() for _ in range(count)],
    )


async def displaying(db: Connection, timeline: Timeline, numbers: Numbers) -> list[UUID]:
    """Returns the conversations of the story that have a message with one of these numbers."""
    if not numbers:
        return []
    rows = await db.fetch(
        """
        SELECT DISTINCT conversation_id FROM messages
        WHERE user_id = $1 AND story_id = $2 AND number >= $4 AND number < $5 AND number <@ $3::int4multirange
        """,
        timeline.user_id,
        timeline.story_id,
        numbers.ranges,
        numbers.spans[0][0],
        numbers.spans[-1][1],
    )
    return [row["conversation_id"] for row in rows]


async def last_reply_id(db: Connection, user_id: UUID, conversation_id: UUID) -> UUID | None:
    """Returns None if the conversation does not end with a reply."""
    query = f"""
        SELECT CASE role WHEN 'assistant' THEN id END FROM messages WHERE {IN_CONVERSATION} AND NOT hidden
        ORDER BY position DESC LIMIT 1
    """
    found: UUID | None = await db.fetchval(query, user_id, conversation_id)
    return found
