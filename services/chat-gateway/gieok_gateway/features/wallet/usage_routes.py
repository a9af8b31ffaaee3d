"""Reports the gems spent beside the model tokens used, by day."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

from litestar import get
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery

from gieok_contracts.base import Service
from gieok_contracts.gems import DailySpending, Spending
from gieok_contracts.usage import DailyTokens, TokenUsage, UsageRequest
from gieok_contracts.zones import known_zone
from gieok_gateway.base.accounts import users
from gieok_gateway.features.wallet.schemas import UsageDay, UsagePage
from gieok_runtime import model_calls_repository
from gieok_runtime.database import Database
from gieok_runtime.peers import Peers
from gieok_runtime.problems import Invalid, Unavailable

USUAL_DAYS, MAX_DAYS = 30, 366


@get("/usage")
async def get_usage(
    database: NamedDependency[Database],
    peers: NamedDependency[Peers],
    first: FromQuery[date | None] = None,
    last: FromQuery[date | None] = None,
    time_zone: FromQuery[str] = "UTC",
) -> UsagePage:
    """Lists the days from `first` to `last` on which anything was used. The default is the last 30."""
    first, last = _period(first, last, time_zone)
    days = UsageRequest(first=first, last=last, time_zone=time_zone)
    spending, used, embedded = await asyncio.gather(
        peers.ask(
            Service.LEDGER, "GET", "/spending", Spending, query=days.model_dump(exclude_none=True), seconds=30
        ),
        _tokens_used(database, peers, days),
        _embeddings(peers, days),
    )
    gems, tokens = _by_day(spending.items), _by_day([*used, *(embedded.items if embedded else ())])
    return UsagePage(
        items=[_side_by_side(day, gems[day], tokens[day]) for day in sorted({*gems, *tokens})],
        unreachable=[] if embedded else [Service.RETRIEVER],
    )


@get("/users/{user_id:uuid}/summary-usage")
async def get_summary_usage(
    user_id: FromPath[UUID], database: NamedDependency[Database], peers: NamedDependency[Peers]
) -> TokenUsage:
    """Lists the model calls that wrote this user's memory in the last 30 days, by UTC day and model."""
    async with database.connection() as db:
        await users.require(db, user_id)
    first, last = _period(None, None, "UTC")
    days = UsageRequest(first=first, last=last, time_zone="UTC", user_id=user_id)
    return await peers.ask(Service.WRITER, "POST", "/usage", TokenUsage, body=days, seconds=30)


def _period(first: date | None, last: date | None, time_zone: str) -> tuple[date, date]:
    try:
        zone = ZoneInfo(known_zone(time_zone))
    except ValueError as error:
        raise Invalid(f"time_zone: {error}") from error
    if any(day and not 2000 <= day.year < 2200 for day in (first, last)):
        raise Invalid("first and last must be between the years 2000 and 2199")
    last = last or datetime.now(zone).date()
    first = first or last - timedelta(days=USUAL_DAYS - 1)
    if not 0 <= (last - first).days < MAX_DAYS:
        raise Invalid(f"first to last must be from 1 to {MAX_DAYS} days")
    return first, last


async def _tokens_used(database: Database, peers: Peers, days: UsageRequest) -> list[DailyTokens]:
    summaries = await peers.ask(Service.WRITER, "POST", "/usage", TokenUsage, body=days, seconds=30)
    async with database.connection() as db:
        return [*await model_calls_repository.tokens_by_day(db, "reply", days), *summaries.items]


async def _embeddings(peers: Peers, days: UsageRequest) -> TokenUsage | None:
    """The default embedder makes no calls, so the rest is worth showing while the retriever is down."""
    try:
        return await peers.ask(Service.RETRIEVER, "POST", "/usage", TokenUsage, body=days, seconds=30)
    except Unavailable:
        return None


def _by_day[Daily: (DailySpending, DailyTokens)](rows: Iterable[Daily]) -> defaultdict[date, list[Daily]]:
    days: defaultdict[date, list[Daily]] = defaultdict(list)
    for row in rows:
        days[row.day].append(row)
    return days


def _side_by_side(day: date, gems: list[DailySpending], tokens: list[DailyTokens]) -> UsageDay:
    costs = [row.cost for row in tokens if row.cost is not None]
    return UsageDay(
        day=day,
        gems_spent=sum(row.spent for row in gems),
        gems_refunded=sum(row.refunded for row in gems),
        input_tokens=sum(row.input_tokens for row in tokens),
        output_tokens=sum(row.output_tokens for row in tokens),
        cost=sum(costs) if costs else None,
        gems=gems,
        tokens=tokens,
    )


ROUTES = [get_usage, get_summary_usage]
