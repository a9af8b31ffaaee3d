"""These queries only read."""

from collections.abc import Sequence
from datetime import date, datetime
from uuid import UUID

from gieok_contracts.gems import DailySpending, Entry, PriceChange
from gieok_runtime.database import Connection


async def entries(db: Connection, user_id: UUID, before: int, limit: int, notes: bool) -> list[Entry]:
    rows = await db.fetch(
        """
        SELECT e.*, reference, CASE WHEN $4 THEN note END AS note
        FROM (SELECT * FROM entries WHERE user_id = $1 AND number < $2 ORDER BY number DESC LIMIT $3) e
        LEFT JOIN remarks USING (user_id, number) ORDER BY number DESC
        """,
        user_id,
        before,
        limit,
        notes,
    )
    return [Entry(**row) for row in rows]


async def spending(db: Connection, first: date, midnights: Sequence[datetime]) -> list[DailySpending]:
    """`midnights` run from the start of the first day to the end of the last."""
    rows = await db.fetch(
        """
        SELECT $1::date + width_bucket(at, $2::timestamptz[]) - 1 AS day, reason,
            count(*) FILTER (WHERE type = 'spend') AS actions,
            coalesce(sum(amount) FILTER (WHERE type = 'spend'), 0) AS spent,
            coalesce(sum(amount) FILTER (WHERE type = 'refund'), 0) AS refunded,
            coalesce(sum(amount) FILTER (WHERE type = 'write_off'), 0) AS written_off
        FROM entries WHERE at >= $3 AND at < $4 AND type IN ('spend', 'refund', 'write_off')
        GROUP BY 1, 2 ORDER BY 1, 2
        """,
        first,
        midnights,
        midnights[0],
        midnights[-1],
    )
    return [DailySpending(**row) for row in rows]


async def price_changes(db: Connection, before: int, limit: int) -> list[PriceChange]:
    rows = await db.fetch(
        "SELECT * FROM price_changes WHERE number < $1 ORDER BY number DESC LIMIT $2", before, limit
    )
    return [PriceChange(**row) for row in rows]
