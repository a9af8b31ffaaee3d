"""These queries read and set prices. A trigger records each change."""

from datetime import datetime

from gieok_contracts.gems import Price
from gieok_runtime.database import Connection


async def prices(db: Connection) -> list[Price]:
    return [Price(**row) for row in await db.fetch("SELECT reason, amount FROM prices ORDER BY reason")]


async def set_price(db: Connection, price: Price) -> datetime:
    """Set a price, and return the time after any wait for its lock."""
    now: datetime = await db.fetchval(
        """
        INSERT INTO prices (reason, amount) VALUES ($1, $2) ON CONFLICT (reason) DO UPDATE SET amount = $2
        RETURNING clock()
        """,
        price.reason,
        price.amount,
    )
    return now
