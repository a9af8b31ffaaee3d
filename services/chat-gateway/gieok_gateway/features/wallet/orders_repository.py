"""Reads and writes the orders to the ledger whose outcome is not known yet."""

from datetime import datetime, timedelta
from uuid import UUID

from gieok_runtime.database import Connection


async def now(db: Connection) -> datetime:
    moment: datetime = await db.fetchval("SELECT clock_timestamp()")
    return moment


async def add(db: Connection, user_id: UUID, key: str, digest: bytes, wait: timedelta) -> None:
    await db.execute("INSERT INTO open_orders VALUES ($1, $2, $3, now() + $4)", user_id, key, digest, wait)


async def unanswered(db: Connection, user_id: UUID, digest: bytes, within: timedelta) -> str | None:
    """Gives the key of such an order that nobody is waiting for any more."""
    key: str | None = await db.fetchval(
        """
        SELECT key FROM open_orders
        WHERE user_id = $1 AND digest = $2 AND awaited_until BETWEEN now() - $3::interval AND now()
        ORDER BY key LIMIT 1
        """,
        user_id,
        digest,
        within,
    )
    return key


async def mark_unanswered(db: Connection, user_id: UUID, key: str) -> None:
    query = "UPDATE open_orders SET awaited_until = now() WHERE user_id = $1 AND key = $2"
    await db.execute(query, user_id, key)


async def delete(db: Connection, user_id: UUID, key: str) -> None:
    await db.execute("DELETE FROM open_orders WHERE user_id = $1 AND key = $2", user_id, key)


async def expire(db: Connection, age: timedelta) -> None:
    await db.execute("DELETE FROM open_orders WHERE awaited_until < now() - $1::interval", age)
