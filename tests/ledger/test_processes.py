"""Two ledger processes share one database and one broker."""

import asyncio
import random
from collections import Counter

import pytest

from gieok_cli.audit.checks import audit
from gieok_contracts.base import Service
from gieok_contracts.events import GemRelease, GemSpend
from gieok_gateway.base.charges.repository import add_charge
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Unavailable
from gieok_runtime.service import Runtime
from gieok_runtime.settings import ServiceSettings
from tests.ledger.processes import ledger_process
from tests.support.services import eventually


@pytest.fixture(scope="module")
async def ledgers(deployment):
    async with ledger_process(deployment) as one, ledger_process(deployment) as other:
        yield one, other


@pytest.fixture(scope="module")
async def gateway(deployment):
    runtime = Runtime(Service.GATEWAY, ServiceSettings(**deployment.settings))
    async with runtime.running():
        yield runtime


async def deliver(gateway, user, hold, times=1):
    async with gateway.database.transaction() as db:
        await add_charge(db, user, hold, "chat_message")
        await gateway.outbox.add(db, *[GemSpend(user_id=user, hold_id=hold.id)] * times)


async def settled(ledger, user):
    async def check():
        wallet = await ledger.balance(user)
        return not wallet.held and wallet

    return await eventually(check)


async def test_200_holds_at_once_on_gems_for_50_give_exactly_50(deployment, ledgers, gateway):
    user = new_id()
    for kind, amount in {"daily": 10, "free": 15, "paid": 25}.items():
        await ledgers[0].grant(user, amount, kind)
    answers = await asyncio.gather(*(ledgers[n % 2].hold(user) for n in range(200)), return_exceptions=True)
    assert Counter(getattr(answer, "status", "held") for answer in answers) == {"held": 50, 402: 150}

    held = [answer for answer in answers if not isinstance(answer, Exception)]
    await asyncio.gather(*(deliver(gateway, user, hold, times=2) for hold in held[:30]))
    async with gateway.database.transaction() as db:
        await gateway.outbox.add(db, *(GemRelease(user_id=user, hold_id=hold.id) for hold in held[30:] * 2))
    assert (await settled(ledgers[1], user)).balance == 20
    assert (await audit(deployment.database_url, 0)).differences == []


async def test_wallets_taken_in_any_order_never_deadlock_and_a_live_audit_stays_quiet(
    deployment, ledgers, gateway
):
    users, chance = [new_id() for _ in range(20)], random.Random(1)
    await asyncio.gather(*(ledgers[0].grant(user, 100) for user in users))

    async def chat(ledger, user):
        await deliver(gateway, user, await ledger.hold(user))

    async def traffic(ledger):
        for _ in range(10):
            await asyncio.gather(*(chat(ledger, user) for user in chance.sample(users, len(users))))

    work = asyncio.gather(*map(traffic, ledgers))
    while not work.done():
        assert (await audit(deployment.database_url, 30)).differences == []
    await work
    assert [(await settled(ledgers[0], user)).balance for user in users] == [80] * 20
    (row,) = await deployment.fetch(
        "SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()"
    )
    assert row["deadlocks"] == 0


async def test_a_ledger_killed_at_work_loses_no_answered_hold_and_doubles_none(deployment, ledgers, gateway):
    doomed, survivor = ledgers
    user, hold_ids = new_id(), [new_id() for _ in range(300)]
    await doomed.grant(user, 300)

    async def chat(n, hold_id):
        try:
            hold = await doomed.hold(user, hold_id)
        except Unavailable:
            hold = await survivor.hold(user, hold_id)
        if n == 100:
            doomed.process.kill()
        await deliver(gateway, user, hold)

    await asyncio.gather(*(chat(n, hold_id) for n, hold_id in enumerate(hold_ids)))
    assert (await settled(survivor, user)).balance == 0
    assert (await audit(deployment.database_url, 0)).differences == []
