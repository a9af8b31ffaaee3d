"""These queries prepare an erasure."""

from uuid import UUID

from gieok_runtime.database import Connection


async def lock_everything(db: Connection, user_id: UUID) -> None:
    """Waits for every change of the user's that is under way, and keeps new ones out."""
    await db.execute("SELECT FROM users WHERE user_id = $1 FOR UPDATE", user_id)
    await db.execute("SELECT FROM stories WHERE user_id = $1 ORDER BY id FOR UPDATE", user_id)


async def vacate_subject(db: Connection, user_id: UUID) -> None:
    await db.execute("UPDATE subjects SET user_id = NULL, erased_at = now() WHERE user_id = $1", user_id)


async def busy_conversations(db: Connection, user_id: UUID) -> list[UUID]:
    rows = await db.fetch(
        "SELECT conversation_id FROM generations WHERE user_id = $1 AND state = 'active'", user_id
    )
    return [row["conversation_id"] for row in rows]
