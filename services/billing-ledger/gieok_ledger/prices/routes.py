from litestar import get, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from gieok_contracts.gems import (
    NewPrice,
    Price,
    PriceList,
)
from gieok_ledger.prices import repository
from gieok_runtime.database import Database


@get("/prices")
async def prices(database: NamedDependency[Database]) -> PriceList:
    async with database.connection() as db:
        return PriceList(items=await repository.prices(db))


@put("/prices/{reason:str}")
async def set_price(
    reason: FromPath[str], data: JSONBody[NewPrice], database: NamedDependency[Database]
) -> Price:
    price = Price(reason=reason, amount=data.amount)
    async with database.connection() as db:
        await repository.set_price(db, price)
    return price


ROUTES = [prices, set_price]
