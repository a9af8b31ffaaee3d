"""Reads and writes what was charged for, and on the ledger's prices as last seen."""

from uuid import UUID

from gieok_contracts.gems import Hold, PriceList
from gieok_runtime.database import Connection


async def known_prices(db: Connection) -> dict[str, int]:
    return {row["reason"]: row["amount"] for row in await db.fetch("SELECT * FROM known_prices")}


async def remember_prices(db: Connection, prices: PriceList) -> bool:
    """Saves the prices. Returns True if one of them is new or has changed."""
    changed = await db.fetch(
        """
        WITH gone AS (DELETE FROM known_prices WHERE reason <> ALL ($1))
        INSERT INTO known_prices
        (SELECT * FROM unnest($1::text[], $2::bigint[]) EXCEPT SELECT * FROM known_prices) ORDER BY 1
        ON CONFLICT (reason) DO UPDATE SET amount = excluded.amount RETURNING reason
        """,
        [price.reason for price in prices.items],
        [price.amount for price in prices.items],
    )
    return bool(changed)


async def add_charge(db: Connection, user_id: UUID, hold: Hold, reason: str) -> None:
    """A reply may end after its user is erased. The ledger is told, and nothing is kept here."""
    await db.execute(
        """
        INSERT INTO charges (user_id, hold_id, reason, amount)
        SELECT $1, $2, $3, $4 WHERE NOT EXISTS (SELECT FROM erased_users WHERE user_id = $1)
        ON CONFLICT DO NOTHING
        """,
        user_id,
        hold.id,
        reason,
        hold.amount,
    )
