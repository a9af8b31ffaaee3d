"""Prices. The database itself writes their audit trail."""

from gieok_contracts.gems import Price
from gieok_runtime.database import Connection


async def prices(db: Connection) -> list[Price]:
    return [Price(**row) for row in await db.fetch("SELECT reason, amount FROM prices ORDER BY reason")]


async def set_price(db: Connection, price: Price) -> None:
    await db.execute(
        "INSERT INTO prices (reason, amount) VALUES ($1, $2) ON CONFLICT (reason) DO UPDATE SET amount = $2",
        price.reason,
        price.amount,
    )
