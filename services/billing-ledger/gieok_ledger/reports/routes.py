"""These internal routes serve statements, spending and the history of prices."""

from collections.abc import Sequence
from datetime import date, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery

from gieok_contracts.gems import (
    Entry,
    PriceChange,
    PriceChanges,
    Spending,
    Statement,
)
from gieok_ledger.reports import repository
from gieok_ledger.rules.policy import start_of
from gieok_runtime.database import Database

NEWEST = 2**63 - 1


@get("/wallets/{user_id:uuid}/entries")
async def statement(
    user_id: FromPath[UUID],
    database: NamedDependency[Database],
    limit: FromQuery[int],
    before: FromQuery[int] = NEWEST,
    notes: FromQuery[bool] = False,
) -> Statement:
    async with database.connection() as db:
        found = await repository.entries(db, user_id, before, limit + 1, notes)
    return Statement(items=found[:limit], next=_next(found, limit))


@get("/price-changes")
async def price_changes(
    database: NamedDependency[Database], limit: FromQuery[int], before: FromQuery[int] = NEWEST
) -> PriceChanges:
    async with database.connection() as db:
        found = await repository.price_changes(db, before, limit + 1)
    return PriceChanges(items=found[:limit], next=_next(found, limit))


@get("/spending")
async def spending(
    database: NamedDependency[Database],
    first: FromQuery[date],
    last: FromQuery[date],
    time_zone: FromQuery[str],
) -> Spending:
    days = (first + timedelta(days=n) for n in range((last - first).days + 2))
    midnights = [start_of(day, ZoneInfo(time_zone)) for day in days]
    async with database.connection() as db:
        return Spending(items=await repository.spending(db, first, midnights))


def _next(found: Sequence[Entry | PriceChange], limit: int) -> str | None:
    return str(found[limit - 1].number) if len(found) > limit else None


ROUTES = [statement, price_changes, spending]
