"""Reads and writes how much each user stores. Triggers note every change."""

from uuid import UUID

from gieok_gateway.base.quotas.columns import STORED_BYTES
from gieok_runtime.database import Connection


async def stored_bytes(db: Connection, user_id: UUID) -> int:
    return await db.fetchval(f"SELECT {STORED_BYTES} FROM users WHERE user_id = $1", user_id) or 0


async def add_up(db: Connection, limit: int) -> int:
    """Adds the changes of some users to their totals, and returns how many users that was."""
    rows = await db.fetch(
        """
        WITH due AS (
            SELECT user_id FROM users
            WHERE user_id = ANY (ARRAY(SELECT DISTINCT user_id FROM storage_changes))
            LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED
        ), taken AS (
            DELETE FROM storage_changes WHERE user_id IN (TABLE due) RETURNING user_id, kilobytes
        )
        UPDATE users SET kilobytes = kilobytes + change
        FROM (SELECT user_id, sum(kilobytes) AS change FROM taken GROUP BY 1) sums
        WHERE users.user_id = sums.user_id RETURNING true
        """,
        limit,
    )
    return len(rows)
