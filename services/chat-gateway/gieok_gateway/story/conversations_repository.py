"""Reads and writes conversations."""

from collections.abc import Mapping
from uuid import UUID

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.catalog.characters.columns import SUMMARY, TEXTS, VISIBLE
from gieok_gateway.catalog.characters.schemas import Character
from gieok_gateway.catalog.lore import books
from gieok_gateway.catalog.models.schemas import DEFAULT_MODEL, ModelChoice, SummaryModel
from gieok_gateway.catalog.preferences.schemas import ChatSettings, Persona
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.schemas import Conversation
from gieok_gateway.story.timeline import Timeline
from gieok_gateway.story.timelines_repository import timeline_of
from gieok_runtime.database import Connection
from gieok_runtime.ids import NOBODY, new_id
from gieok_runtime.problems import NotFound

CHOICE = f"coalesce(c.chat_model, '{DEFAULT_MODEL}') AS chat_model, c.temperature, c.reply_tokens"
LISTED = f"""
    SELECT c.id, c.character_id, c.timeline_id, c.title, c.forked_from, c.used_at, c.last_use, {CHOICE},
        characters.name AS character_name, g.typed AS draft,
        g.state IS NOT DISTINCT FROM 'active' AS replying,
        coalesce((
            SELECT left(text, 120) FROM messages WHERE (user_id, conversation_id) = (c.user_id, c.id)
                AND NOT hidden
            ORDER BY position DESC LIMIT 1
        ), '') AS preview
    FROM conversations c
    LEFT JOIN characters ON characters.id = c.character_id AND {VISIBLE}
    LEFT JOIN generations g ON (g.user_id, g.conversation_id) = (c.user_id, c.id)
    WHERE c.user_id = $1
"""


async def add(
    db: Connection,
    timeline: Timeline,
    conversation_id: UUID,
    character_id: UUID,
    title: str,
    forked_from: UUID | None = None,
) -> None:
    """A fork keeps the model that was chosen for its original."""
    await db.execute(
        """
        INSERT INTO conversations (user_id, id, story_id, timeline_id, character_id, title, forked_from,
            last_use, chat_model, temperature, reply_tokens)
        SELECT $1, $2, $3, $4, $5, $6, $7, $8, chat_model, temperature, reply_tokens
        FROM (SELECT) one LEFT JOIN conversations ON user_id = $1 AND id = $7
        """,
        timeline.user_id,
        conversation_id,
        timeline.story_id,
        timeline.id,
        character_id,
        title,
        forked_from,
        new_id(),
    )


async def context(db: Connection, user: User, conversation_id: UUID) -> ConversationContext:
    row = await db.fetchrow(
        f"""
        SELECT t.*, c.character_id, c.title, {CHOICE}, stories.stamp, stories.retractions, settings.chosen,
            to_jsonb(sheet) AS character, lorebooks.version AS lore,
            to_jsonb(p) AS persona, to_jsonb(m) AS summary_model, (
                SELECT summary_price FROM settings WHERE user_id = $1 AND character_id IN (c.character_id, $3)
                    AND chosen ? 'summary_model'
                ORDER BY character_id DESC LIMIT 1
            ) AS summary_price
        FROM conversations c
        JOIN timelines t ON (t.user_id, t.id) = (c.user_id, c.timeline_id)
        JOIN stories ON (stories.user_id, stories.id) = (c.user_id, c.story_id)
        CROSS JOIN LATERAL (
            SELECT coalesce((SELECT chosen FROM settings WHERE user_id = $1 AND character_id = $3), '{{}}')
                || coalesce((SELECT chosen FROM settings WHERE user_id = $1
                    AND character_id = c.character_id), '{{}}')
                AS chosen
        ) settings
        LEFT JOIN (SELECT {SUMMARY}, {TEXTS} FROM characters WHERE {VISIBLE}) sheet
            ON sheet.id = c.character_id
        LEFT JOIN lorebooks ON lorebooks.character_id = sheet.id
        LEFT JOIN personas p ON p.user_id = $1 AND p.id = (settings.chosen->>'persona_id')::uuid
        LEFT JOIN summary_models m ON m.id = settings.chosen->>'summary_model'
        WHERE c.user_id = $1 AND c.id = $2
        """,
        user.id,
        conversation_id,
        NOBODY,
    )
    if row is None:
        raise NotFound("conversation")
    return ConversationContext(
        user=user,
        conversation_id=conversation_id,
        character_id=row["character_id"],
        title=row["title"],
        timeline=timeline_of(row),
        stamp=row["stamp"],
        retractions=row["retractions"],
        character=row["character"] and Character(**row["character"]),
        settings=ChatSettings(**row["chosen"]),
        persona=row["persona"] and Persona(**row["persona"]),
        summary_model=row["summary_model"] and SummaryModel(**row["summary_model"]),
        summary_price=row["summary_price"],
        lore=await books.compiled(db, row["character_id"], row["lore"]),
        choice=ModelChoice(**row),
    )


async def one(db: Connection, user_id: UUID, conversation_id: UUID) -> Conversation:
    if row := await db.fetchrow(f"{LISTED} AND c.id = $2", user_id, conversation_id):
        return Conversation(**row)
    raise NotFound("conversation")


async def recent(
    db: Connection, user_id: UUID, character_id: UUID | None, *, before: UUID | None, limit: int
) -> list[Conversation]:
    rows = await db.fetch(
        f"""
        {LISTED} AND ($2::uuid IS NULL OR c.character_id = $2) AND ($3::uuid IS NULL OR c.last_use < $3)
        ORDER BY c.last_use DESC LIMIT $4
        """,
        user_id,
        character_id,
        before,
        limit,
    )
    return [Conversation(**row) for row in rows]


async def of_timeline(db: Connection, timeline: Timeline) -> list[UUID]:
    rows = await db.fetch(
        "SELECT id FROM conversations WHERE user_id = $1 AND timeline_id = $2", timeline.user_id, timeline.id
    )
    return [row["id"] for row in rows]


async def touch(db: Connection, user_id: UUID, conversation_id: UUID) -> None:
    await db.execute(
        "UPDATE conversations SET last_use = $3, used_at = now() WHERE user_id = $1 AND id = $2",
        user_id,
        conversation_id,
        new_id(),
    )


async def change(db: Connection, user_id: UUID, conversation_id: UUID, changes: Mapping[str, object]) -> None:
    """Sets the columns that `changes` names, and keeps the others."""
    await db.execute(
        f"""
        UPDATE conversations c SET (title, chat_model, temperature, reply_tokens) = (
            SELECT title, nullif(chat_model, '{DEFAULT_MODEL}'), temperature, reply_tokens
            FROM jsonb_populate_record(c, $3)
        )
        WHERE user_id = $1 AND id = $2
        """,
        user_id,
        conversation_id,
        changes,
    )


async def delete(db: Connection, user_id: UUID, conversation_id: UUID) -> None:
    await db.execute("DELETE FROM conversations WHERE user_id = $1 AND id = $2", user_id, conversation_id)


async def lock(db: Connection, user_id: UUID, conversation_id: UUID) -> None:
    await db.execute(
        "SELECT FROM conversations WHERE user_id = $1 AND id = $2 FOR UPDATE", user_id, conversation_id
    )
