"""Reads and writes attempts to sign in."""

from collections.abc import Sequence
from datetime import timedelta

from gieok_runtime.database import Connection
from gieok_runtime.repository import delete_expired


async def add_attempt(db: Connection, key: bytes, cost: timedelta, credit: timedelta) -> timedelta:
    """Counts an attempt. Returns the wait until it is allowed, which is zero or less if it is now."""
    wait: timedelta = await db.fetchval(
        """
        INSERT INTO attempts VALUES ($1, now() + $2)
        ON CONFLICT (key) DO UPDATE SET paid_until = greatest(attempts.paid_until, now()) + $2
        RETURNING paid_until - clock_timestamp() - $3
        """,
        key,
        cost,
        credit,
    )
    return wait


async def refund_attempts(db: Connection, costs: Sequence[tuple[bytes, timedelta]]) -> None:
    await db.executemany("UPDATE attempts SET paid_until = paid_until - $2::interval WHERE key = $1", costs)


async def forget_expired(db: Connection) -> None:
    await delete_expired(db, "attempts", "paid_until")
