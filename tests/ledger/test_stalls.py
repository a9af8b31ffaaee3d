"""With the ledger stalled, an order is never called failed and then carried out, and never doubled."""

import asyncio
from datetime import timedelta

import asyncpg
import pytest

from gieok_contracts.base import Service
from tests.ledger.stalls import stalled
from tests.support.product import product_on

GRANT = {"kind": "free", "amount": 7}


@pytest.fixture(scope="module")
async def product(deployment):
    async with product_on(deployment, ledger={"daily_gems": 0}) as product:
        yield product


async def wallet(product, gems=0):
    user = await product.admin.new_user()
    path = f"/v1/admin/users/{user.id}"
    if gems:
        await product.admin.post(f"{path}/purchases", {"reference": user.id, "amount": gems})
    return user, path


async def test_an_order_that_the_ledger_reaches_late_is_never_carried_out(product):
    admin, (user, path) = product.admin, await wallet(product, 100)
    spent, open_ = [
        f"{path}/holds/{(await admin.post(f'{path}/holds', {'reason': 'chat_message'}))['id']}"
        for _ in range(2)
    ]
    await admin.post(f"{spent}/spend")
    orders = {
        f"{path}/grants": GRANT,
        f"{path}/purchases": {"reference": "late", "amount": 1},
        f"{path}/subscription-grants": {"subscription": "late", "month": "2027-01", "amount": 1},
        f"{path}/adjustments": {"amount": -1, "note": "why"},
        f"{path}/revocations": {"reference": user.id},
        f"{path}/holds": {"reason": "chat_message"},
        f"{open_}/spend": {},
        f"{open_}/release": {},
        f"{spent}/refund": {},
    }
    before = await admin.all(f"{path}/statement"), await admin.all("/v1/admin/prices")
    db = await asyncpg.connect(product.deployment.database_url)
    try:
        async with stalled("before"), db.transaction():
            await db.execute("SELECT FROM ledger.prices FOR UPDATE")
            answers = await asyncio.gather(
                admin.put("/v1/admin/prices/chat_message", {"amount": 400}, status=503),
                *(admin.post(order, body, status=503) for order, body in orders.items()),
            )
        await db.execute("SELECT FROM ledger.prices FOR UPDATE")  # It queues behind the late price.
    finally:
        await db.close()
    assert (await admin.all(f"{path}/statement"), await admin.all("/v1/admin/prices")) == before
    assert {answer["code"] for answer in answers} == {"outcome_unknown"}
    await admin.post(f"{path}/grants", GRANT)
    assert (await user.get("/v1/wallet"))["by_kind"]["free"] == 7


async def test_a_retry_after_a_lost_answer_grants_once_with_or_without_a_key(product):
    admin = product.admin
    wallets = (_, bare), (_, keyed), (_, told) = [await wallet(product) for _ in range(3)]
    async with stalled("after"):
        *_, answer = await asyncio.gather(
            admin.post(f"{bare}/grants", GRANT, status=503),
            admin.post(f"{keyed}/grants", GRANT, key="mine", status=503),
            admin.post(f"{told}/grants", GRANT, status=503),
        )
    await admin.post(f"{bare}/grants", GRANT)
    assert await wallets[0][0].balance() == 7
    await admin.post(f"{keyed}/grants", GRANT, key="mine")
    await admin.post(f"{told}/grants", GRANT, key=answer["idempotency_key"])
    assert [await user.balance() for user, _ in wallets] == [7, 7, 7]

    for _, path in wallets:  # Once the outcome is known, the same order is a new one.
        await admin.post(f"{path}/grants", GRANT)
    assert [await user.balance() for user, _ in wallets] == [14, 14, 14]


async def test_orders_without_a_key_that_are_all_answered_are_all_carried_out(product):
    user, path = await wallet(product)
    await asyncio.gather(*(product.admin.post(f"{path}/grants", GRANT) for _ in range(8)))
    assert await user.balance() == 56


async def test_an_order_that_surely_was_not_carried_out_says_so(product, monkeypatch):
    user, path = await wallet(product)

    async def codes():
        answers = [
            await product.admin.post(f"{path}/grants", GRANT, status=503),
            await product.admin.put("/v1/admin/prices/voice", {"amount": 1}, status=503),
        ]
        return {answer["code"] for answer in answers}

    async with product.without(Service.LEDGER):
        assert await codes() == {"ledger_unavailable"}
    monkeypatch.setattr("gieok_gateway.features.wallet.orders.DEADLINE", timedelta(seconds=-1))
    assert await codes() == {"ledger_unavailable"}
    assert (await user.balance(), "voice" in str(await user.all("/v1/prices"))) == (0, False)
