"""Reads and writes idempotency keys."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from gieok_runtime.database import Connection


async def add(db: Connection, user_id: UUID, key: bytes, body_hash: bytes, ids: Sequence[UUID]) -> bool:
    """Returns False if the key is taken. While another transaction is taking it, this waits."""
    added = await db.fetchval(
        """
        INSERT INTO idempotency_keys (user_id, key, body_hash, ids) VALUES ($1, $2, $3, $4)
        ON CONFLICT DO NOTHING RETURNING true
        """,
        user_id,
        key,
        body_hash,
        ids,
    )
    return bool(added)


async def find(db: Connection, user_id: UUID, key: bytes) -> tuple[bytes, list[UUID]] | None:
    row = await db.fetchrow(
        "SELECT body_hash, ids FROM idempotency_keys WHERE user_id = $1 AND key = $2", user_id, key
    )
    return (row["body_hash"], row["ids"]) if row else None


async def free(db: Connection, user_id: UUID, key: bytes) -> None:
    await db.execute("DELETE FROM idempotency_keys WHERE user_id = $1 AND key = $2", user_id, key)


async def expire(db: Connection, age: timedelta) -> None:
    await db.execute("DELETE FROM idempotency_keys WHERE created_at < now() - $1::interval", age)
