"""These internal routes read and change one wallet."""

from datetime import datetime
from functools import partial
from uuid import UUID

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody

from gieok_contracts.gems import (
    Balance,
    Entry,
    Hold,
    HoldRequest,
    HoldStatus,
    NewAdjustment,
    NewGrant,
    NewHold,
    NewRefund,
    NewRevocation,
    NewSpend,
)
from gieok_ledger.rules import holds
from gieok_ledger.wallets.ledger import Ledger

WALLET = "/wallets/{user_id:uuid}"
HOLD = WALLET + "/holds/{hold_id:uuid}"


@post("/holds")
async def hold(data: JSONBody[HoldRequest], ledger: NamedDependency[Ledger]) -> Hold:
    return await ledger.hold(data)


@get(WALLET)
async def balance(user_id: FromPath[UUID], ledger: NamedDependency[Ledger]) -> Balance:
    return await ledger.balance(user_id)


@post(WALLET + "/grants")
async def grant(
    user_id: FromPath[UUID],
    data: JSONBody[NewGrant],
    ledger: NamedDependency[Ledger],
    key: FromQuery[str | None] = None,
    deadline: FromQuery[datetime | None] = None,
) -> Entry:
    return await ledger.grant(user_id, data, key, deadline)


@post(WALLET + "/adjustments")
async def adjust(
    user_id: FromPath[UUID],
    data: JSONBody[NewAdjustment],
    ledger: NamedDependency[Ledger],
    key: FromQuery[str | None] = None,
    deadline: FromQuery[datetime | None] = None,
) -> Entry:
    return await ledger.adjust(user_id, data, key, deadline)


@post(WALLET + "/revocations")
async def revoke(
    user_id: FromPath[UUID],
    data: JSONBody[NewRevocation],
    ledger: NamedDependency[Ledger],
    key: FromQuery[str | None] = None,
    deadline: FromQuery[datetime | None] = None,
) -> Entry:
    return await ledger.revoke(user_id, data, key, deadline)


@post(WALLET + "/holds")
async def hold_for_operator(
    user_id: FromPath[UUID],
    data: JSONBody[NewHold],
    ledger: NamedDependency[Ledger],
    key: FromQuery[str | None] = None,
    deadline: FromQuery[datetime | None] = None,
) -> HoldStatus:
    return await ledger.hold_for_operator(user_id, data, key, deadline)


@get(HOLD)
async def hold_status(
    user_id: FromPath[UUID], hold_id: FromPath[UUID], ledger: NamedDependency[Ledger]
) -> HoldStatus:
    return await ledger.apply_to_hold(user_id, hold_id, holds.find)


@post(HOLD + "/spend")
async def spend(
    user_id: FromPath[UUID],
    hold_id: FromPath[UUID],
    data: JSONBody[NewSpend],
    ledger: NamedDependency[Ledger],
    deadline: FromQuery[datetime | None] = None,
) -> HoldStatus:
    rule = partial(holds.spend_for_operator, quantity=data.quantity)
    return await ledger.apply_to_hold(user_id, hold_id, rule, deadline)


@post(HOLD + "/release")
async def release(
    user_id: FromPath[UUID],
    hold_id: FromPath[UUID],
    ledger: NamedDependency[Ledger],
    deadline: FromQuery[datetime | None] = None,
) -> HoldStatus:
    return await ledger.apply_to_hold(user_id, hold_id, holds.release_for_operator, deadline)


@post(HOLD + "/refund")
async def refund(
    user_id: FromPath[UUID],
    hold_id: FromPath[UUID],
    data: JSONBody[NewRefund],
    ledger: NamedDependency[Ledger],
    key: FromQuery[str | None] = None,
    deadline: FromQuery[datetime | None] = None,
) -> Entry:
    return await ledger.refund(user_id, hold_id, data, key, deadline)


ROUTES = [balance, hold, grant, adjust, revoke, hold_for_operator, hold_status, spend, release, refund]
