"""Reads and writes lorebooks."""

from uuid import UUID

from gieok_runtime.database import Connection
from gieok_runtime.ids import new_id


async def put_lorebook(db: Connection, user_id: UUID, character_id: UUID, text: str, entries: int) -> None:
    await db.execute(
        """
        INSERT INTO lorebooks VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (character_id) DO UPDATE SET version = $3, entries = $4, book = $5
        """,
        character_id,
        user_id,
        new_id(),
        entries,
        text,
    )


async def lorebook(db: Connection, character_id: UUID, version: UUID | None = None) -> str | None:
    query = "SELECT book FROM lorebooks WHERE character_id = $1 AND version = coalesce($2, version)"
    found: str | None = await db.fetchval(query, character_id, version)
    return found


async def delete_lorebook(db: Connection, character_id: UUID) -> None:
    await db.execute("DELETE FROM lorebooks WHERE character_id = $1", character_id)
