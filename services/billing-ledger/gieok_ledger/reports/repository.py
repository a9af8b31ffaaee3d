"""Queries that only read."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

from gieok_contracts.gems import Balance, DailySpending, Entry, GemsByKind, PriceChange
from gieok_runtime.database import Connection

EXPIRING_SHOWN = 100


@dataclass(frozen=True)
class Glance:
    balance: Balance
    now: datetime
    daily_granted_on: date | None
    overdue: bool
    """A lot or a hold has run out, and the balance does not show it yet."""


async def glance(db: Connection, user_id: UUID) -> Glance | None:
    row = await db.fetchrow(
        """
        WITH clock AS MATERIALIZED (SELECT clock() AS now), expiring AS (
            SELECT soon.* FROM unnest(enum_range(NULL::kind)) AS kinds (kind), LATERAL (
                SELECT kind, remaining AS amount, expires_at FROM lots
                WHERE user_id = $1 AND live AND kind = kinds.kind AND expires_at IS NOT NULL
                ORDER BY expires_at LIMIT $2
            ) soon ORDER BY expires_at, kind LIMIT $2
        )
        SELECT daily, free, paid, held, daily_granted_on, now,
            to_jsonb(ARRAY(SELECT expiring FROM expiring ORDER BY expires_at, kind)) AS expiring,
            now >= least(
                (SELECT min(expires_at) FROM expiring),
                (SELECT min(expires_at) FROM holds WHERE user_id = $1 AND state = 'open')
            ) AS overdue
        FROM wallets, clock WHERE user_id = $1
        """,
        user_id,
        EXPIRING_SHOWN,
    )
    if row is None:
        return None
    balance = Balance(
        balance=row["daily"] + row["free"] + row["paid"],
        held=row["held"],
        by_kind=GemsByKind(daily=row["daily"], free=row["free"], paid=row["paid"]),
        expiring=row["expiring"],
    )
    return Glance(balance, row["now"], row["daily_granted_on"], bool(row["overdue"]))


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
