"""Reads and writes characters. A user sees their own and the published ones."""

from collections.abc import Sequence
from uuid import UUID

from gieok_gateway.catalog.characters.columns import MINE, SUMMARY, TEXTS, VISIBLE
from gieok_gateway.catalog.characters.schemas import (
    Audience,
    CharacterDetail,
    CharacterDraft,
    CharacterSummary,
)
from gieok_runtime.database import Connection

DRAFTED = ", ".join(CharacterDraft.model_fields)


async def add(db: Connection, owner: UUID | None, character_id: UUID, draft: CharacterDraft) -> None:
    await db.execute(
        f"""
        INSERT INTO characters (user_id, id, {DRAFTED})
        SELECT $1, $2, {DRAFTED} FROM jsonb_populate_record(NULL::characters, $3)
        """,
        owner,
        character_id,
        draft,
    )


async def change(db: Connection, owner: UUID, character_id: UUID, fields: dict[str, object]) -> bool:
    changed = await db.fetchval(
        f"""
        UPDATE characters SET ({DRAFTED}, featured) = (
            SELECT {DRAFTED}, CASE WHEN published THEN featured END FROM jsonb_populate_record(characters, $3)
        )
        WHERE user_id = $1 AND id = $2 RETURNING true
        """,
        owner,
        character_id,
        fields,
    )
    return bool(changed)


async def find(db: Connection, user_id: UUID, character_id: UUID) -> CharacterDetail | None:
    """Gives the whole definition. An answer to a user takes `access.visible_character` instead."""
    row = await db.fetchrow(
        f"""
        SELECT {SUMMARY}, {TEXTS}, greeting, alternate_greetings, show_definition,
            coalesce((SELECT entries FROM lorebooks WHERE character_id = $2), 0) AS lore_entries
        FROM characters WHERE id = $2 AND {VISIBLE}
        """,
        user_id,
        character_id,
    )
    return CharacterDetail(**row) if row else None


async def lock(db: Connection, owner: UUID, character_id: UUID) -> bool:
    query = "SELECT true FROM characters WHERE user_id = $1 AND id = $2 FOR NO KEY UPDATE"
    return bool(await db.fetchval(query, owner, character_id))


async def is_imported(db: Connection, character_id: UUID) -> bool:
    return bool(await db.fetchval("SELECT true FROM cards WHERE character_id = $1", character_id))


async def gallery(
    db: Connection,
    user_id: UUID,
    *,
    search: str = "",
    audience: Audience | None = None,
    mine: bool | None = None,
    featured: bool | None = None,
    offset: int,
    limit: int,
) -> list[CharacterSummary]:
    """Lists featured characters in their order, then the newest.

    A character for all suits either audience.
    """
    rows = await db.fetch(
        f"""
        SELECT {SUMMARY} FROM characters
        WHERE {VISIBLE} AND strpos(lower(name || ' ' || tagline), lower($2)) > 0
            AND ($3::text IS NULL OR audience IN ($3, 'all'))
            AND ($4::boolean IS NULL OR ({MINE}) = $4)
            AND ($5::boolean IS NULL OR (featured IS NOT NULL) = $5)
        ORDER BY featured, id DESC OFFSET $6 LIMIT $7
        """,
        user_id,
        search,
        audience,
        mine,
        featured,
        offset,
        limit,
    )
    return [CharacterSummary(**row) for row in rows]


async def has_conversations(db: Connection, user_id: UUID, character_id: UUID) -> bool:
    query = "SELECT true FROM conversations WHERE user_id = $1 AND character_id = $2 LIMIT 1"
    return bool(await db.fetchval(query, user_id, character_id))


async def delete(db: Connection, owner: UUID, character_id: UUID) -> None:
    await db.execute("DELETE FROM characters WHERE user_id = $1 AND id = $2", owner, character_id)


async def unpublish(db: Connection, character_id: UUID) -> bool:
    return bool(
        await db.fetchval(
            """
            UPDATE characters SET published = false, featured = NULL
            WHERE id = $1 AND published RETURNING true
            """,
            character_id,
        )
    )


async def feature(db: Connection, character_ids: Sequence[UUID]) -> set[UUID]:
    """Returns those that are featured now."""
    rows = await db.fetch(
        """
        UPDATE characters SET featured = array_position($1, id)
        WHERE published AND (featured IS NOT NULL OR id = ANY ($1::uuid[])) RETURNING id, featured
        """,
        character_ids,
    )
    return {row["id"] for row in rows if row["featured"]}


async def mark_starter_added(db: Connection, file: str) -> bool:
    return bool(
        await db.fetchval(
            "INSERT INTO starters_added VALUES ($1) ON CONFLICT DO NOTHING RETURNING true", file
        )
    )
