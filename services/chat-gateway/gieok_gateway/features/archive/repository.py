"""These queries read all of a user's rows, a page at a time."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

import asyncpg

from gieok_gateway.story.columns import COLUMNS
from gieok_gateway.story.messages import Message
from gieok_runtime.database import Connection

PAGE_ROWS = 200


@dataclass(frozen=True)
class Listing:
    """A listing reads a table in the order of a UUID column that is unique for the user."""

    table: str
    key: str
    columns: str


TOKENS = Listing("tokens", "id", "id, name, created_at, expires_at")
PERSONAS = Listing("personas", "id", "id, name, description")
SETTINGS = Listing("settings", "character_id", "character_id, chosen AS settings")
CHARACTERS = Listing("characters", "id", "id")
TIMELINES = Listing("timelines", "id", "id")
CONVERSATIONS = Listing(
    "conversations",
    "id",
    """
    id, title, character_id, timeline_id, forked_from, used_at, chat_model, temperature, reply_tokens,
    (SELECT name FROM characters WHERE id = character_id AND (characters.user_id = $1 OR published))
        AS character_name,
    (SELECT typed FROM generations WHERE user_id = $1 AND conversation_id = conversations.id) AS draft,
    (SELECT header FROM chat_headers WHERE user_id = $1 AND conversation_id = conversations.id)
        AS imported_header
    """,
)


async def rows(db: Connection, listing: Listing, user_id: UUID, after: UUID | None) -> list[asyncpg.Record]:
    return await db.fetch(
        f"SELECT {listing.columns} FROM {listing.table}"
        f" WHERE user_id = $1 AND ($2::uuid IS NULL OR {listing.key} > $2) ORDER BY {listing.key} LIMIT $3",
        user_id,
        after,
        PAGE_ROWS,
    )


async def character(db: Connection, user_id: UUID, character_id: UUID) -> asyncpg.Record | None:
    return await db.fetchrow(
        """
        SELECT to_jsonb(characters) - 'user_id' AS fields, card, book, image FROM characters
        LEFT JOIN cards ON cards.character_id = id
        LEFT JOIN lorebooks ON lorebooks.character_id = id
        LEFT JOIN avatars ON avatars.character_id = id
        WHERE characters.user_id = $1 AND id = $2
        """,
        user_id,
        character_id,
    )


async def messages(db: Connection, user_id: UUID, conversation_id: UUID, after: int) -> list[Message]:
    """Variants count towards the page's size, since a message can have hundreds."""
    found = await db.fetch(
        f"""
        SELECT {COLUMNS} FROM (
            SELECT *, sum(jsonb_array_length(others)) OVER (ORDER BY position ROWS BETWEEN
                UNBOUNDED PRECEDING AND 1 PRECEDING) AS variants_before
            FROM messages WHERE user_id = $1 AND conversation_id = $2 AND position > $3
            ORDER BY position LIMIT $4
        ) page WHERE coalesce(variants_before, 0) < $4 ORDER BY position
        """,
        user_id,
        conversation_id,
        after,
        PAGE_ROWS,
    )
    return [Message(*row) for row in found]


async def conversation_in(db: Connection, user_id: UUID, timeline_id: UUID) -> UUID | None:
    found: UUID | None = await db.fetchval(
        "SELECT id FROM conversations WHERE user_id = $1 AND timeline_id = $2 LIMIT 1", user_id, timeline_id
    )
    return found


async def model_calls(db: Connection, user_id: UUID) -> list[dict[str, Any]]:
    found = await db.fetch(
        """
        SELECT (at AT TIME ZONE 'UTC')::date AS day, model, count(*) AS replies,
            sum(input_tokens) AS input_tokens, sum(output_tokens) AS output_tokens
        FROM model_calls WHERE user_id = $1 GROUP BY 1, 2 ORDER BY 1, 2
        """,
        user_id,
    )
    return list(map(dict, found))
