"""This query reads a wallet's balance without taking its lock."""

from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

from gieok_contracts.gems import Balance, GemsByKind
from gieok_runtime.database import Connection

EXPIRING_SHOWN = 100


@dataclass(frozen=True)
class BalanceSnapshot:
    balance: Balance
    now: datetime
    daily_granted_on: date | None
    overdue: bool
    """A lot or a hold has run out, and the balance does not show it yet."""


async def snapshot(db: Connection, user_id: UUID) -> BalanceSnapshot | None:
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
    return BalanceSnapshot(balance, row["now"], row["daily_granted_on"], bool(row["overdue"]))
