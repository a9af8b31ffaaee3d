"""Reads and writes a character's card and avatar. The caller has checked who may see or change them."""

from hashlib import sha256
from uuid import UUID

from gieok_runtime.database import Connection


async def add_card(db: Connection, user_id: UUID, character_id: UUID, card: str) -> None:
    await db.execute("INSERT INTO cards VALUES ($1, $2, $3)", character_id, user_id, card)


async def card(db: Connection, character_id: UUID) -> str | None:
    found: str | None = await db.fetchval("SELECT card FROM cards WHERE character_id = $1", character_id)
    return found


async def put_avatar(db: Connection, user_id: UUID, character_id: UUID, image: bytes) -> str:
    await db.execute(
        """
        INSERT INTO avatars VALUES ($1, $2, $3, $4)
        ON CONFLICT (character_id) DO UPDATE SET version = $3, image = $4
        """,
        character_id,
        user_id,
        version := sha256(image).hexdigest()[:16],
        image,
    )
    return version


async def avatar(db: Connection, character_id: UUID) -> bytes | None:
    found: bytes | None = await db.fetchval("SELECT image FROM avatars WHERE character_id = $1", character_id)
    return found


async def delete_avatar(db: Connection, character_id: UUID) -> None:
    await db.execute("DELETE FROM avatars WHERE character_id = $1", character_id)
