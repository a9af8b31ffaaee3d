"""These internal routes list and set prices."""

from datetime import datetime

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody

from gieok_contracts.gems import (
    NewPrice,
    Price,
    PriceList,
)
from gieok_ledger.prices import repository
from gieok_ledger.rules.deadlines import require_in_time
from gieok_runtime.database import Database


@get("/prices")
async def prices(database: NamedDependency[Database]) -> PriceList:
    async with database.connection() as db:
        return PriceList(items=await repository.prices(db))


@post("/prices/{reason:str}")
async def set_price(
    reason: FromPath[str],
    data: JSONBody[NewPrice],
    database: NamedDependency[Database],
    deadline: FromQuery[datetime | None] = None,
) -> Price:
    """This is a POST, since an HTTP client may repeat a PUT by itself and hide the first outcome."""
    price = Price(reason=reason, amount=data.amount)
    async with database.transaction() as db:
        require_in_time(await repository.set_price(db, price), deadline)
    return price


ROUTES = [prices, set_price]
