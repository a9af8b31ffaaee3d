import asyncio
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import asyncpg
import pytest

from gieok_contracts.events import GemSpend, UserErased
from gieok_contracts.gems import MAX_AMOUNT, HoldRequest, NewAdjustment, NewRevocation
from gieok_ledger.rules import grants
from gieok_ledger.rules.policy import Policy
from gieok_ledger.rules.receipts import payment_key
from gieok_runtime.events import repository
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Problem
from tests.ledger.support import DAY, HOUR, MINUTE


async def refusal(action):
    with pytest.raises(Problem) as raised:
        await action
    return raised.value


async def test_daily_gems_go_first_then_free_then_paid_and_of_each_what_expires_first(harness):
    user = new_id()
    granted = [
        ("paid", MINUTE),
        ("free", None),
        ("free", DAY),
        ("daily", 2 * DAY),
        ("free", HOUR),
        ("paid", None),
    ]
    lots = [(await harness.grant(user, kind, 2, lasts)).grant_id for kind, lasts in granted]
    await harness.hold(user, 11)
    entry = (await harness.entries(user))[-1]
    assert [(lots.index(p.lot_id), p.amount) for p in entry.lots] == [
        (3, 2),
        (4, 2),
        (2, 2),
        (1, 2),
        (0, 2),
        (5, 1),
    ]
    assert (entry.change, entry.balance_after, entry.held_after) == (-11, 1, 11)


async def test_a_hold_can_draw_on_hundreds_of_lots(harness):
    user = new_id()
    await asyncio.gather(*(harness.grant(user, "free", 1) for _ in range(300)))
    hold = await harness.hold(user, 299)
    assert await harness.gems(user) == (0, 1, 0, 299)
    await harness.release(user, hold.id)
    assert await harness.gems(user) == (0, 300, 0, 0)


async def test_too_few_gems_changes_nothing_and_leaves_the_hold_free_to_try_again(harness):
    user, hold_id = await harness.wallet(free=3), new_id()
    problem = await refusal(harness.hold(user, 4, hold_id))
    assert (problem.status, problem.members) == (402, {"required": 4, "current": 3})
    assert len(await harness.entries(user)) == 1
    await harness.grant(user, "paid", 1)
    assert (await harness.hold(user, 4, hold_id)).amount == 4


async def test_a_price_is_in_force_at_once_but_frozen_into_a_hold(harness):
    user = await harness.wallet(paid=100)
    assert (await refusal(harness.hold(user, 1, reason="summary"))).code == "no_price"
    await harness.db.execute("INSERT INTO ledger.prices VALUES ('summary', 3)")
    hold = await harness.hold(user, 10, reason="summary")
    await harness.db.execute("UPDATE ledger.prices SET amount = 0 WHERE reason = 'summary'")
    assert await harness.hold(user, 10, hold.id, reason="summary") == hold
    assert (await harness.hold(user, 10, reason="summary")).amount == 0
    await harness.spend(user, hold.id, 4)
    assert await harness.gems(user) == (0, 0, 88, 0)
    assert await harness.db.fetchval("SELECT count(*) FROM ledger.holds WHERE user_id = $1", user) == 1


async def test_the_daily_grant_comes_once_a_day_and_lasts_until_midnight_in_its_time_zone(harness):
    seoul, user = ZoneInfo("Asia/Seoul"), new_id()
    ledger = harness.with_policy(daily_gems=50, daily_time_zone="Asia/Seoul")
    wallets = await asyncio.gather(*(ledger.balance(user) for _ in range(5)))
    assert {wallet.balance for wallet in wallets} == {50}
    midnight = wallets[0].expiring[0].expires_at
    assert midnight.astimezone(seoul).hour == 0
    await harness.wait(midnight - harness.now - MINUTE)
    await harness.spend(user, (await harness.hold(user, 20)).id)
    assert (await ledger.balance(user)).balance == 30
    await harness.wait(MINUTE)
    await ledger.hold(HoldRequest(id=new_id(), user_id=user, reason="chat_message"))
    assert [(e.type, e.change) for e in await harness.entries(user)][3:] == [
        ("expire", -30),
        ("grant", 50),
        ("hold", -1),
    ]


def test_a_day_that_clocks_change_on_still_ends_at_midnight():
    policy = Policy(1, ZoneInfo("America/New_York"), HOUR, DAY)
    now = datetime(2030, 3, 10, 5, tzinfo=UTC)
    assert policy.today(now) == date(2030, 3, 10)
    assert policy.midnight_after(now) - now == 23 * HOUR


async def test_the_sweep_writes_expiries_for_a_wallet_that_nobody_uses(harness):
    user = new_id()
    await harness.grant(user, "free", 5, MINUTE)
    await harness.hold(user, 2)
    await harness.wait(HOUR)
    while await harness.ledger.sweep():
        pass
    assert [(e.type, e.reason, e.amount) for e in await harness.entries(user)][2:] == [
        ("expire", "expiry", 3),
        ("release", "hold_expired", 2),
        ("expire", "expiry", 2),
    ]


async def test_a_repeated_grant_gets_its_first_answer_even_after_it_has_expired(harness):
    user, expiry = new_id(), harness.now + MINUTE
    first = await asyncio.gather(*(harness.grant(user, "free", 5, MINUTE, key="k") for _ in range(10)))
    await harness.wait(HOUR)
    assert first == [await harness.grant(user, "free", 5, expiry - harness.now, key="k")] * 10
    assert (await refusal(harness.grant(user, "free", 6, key="k"))).status == 409
    assert (await refusal(harness.grant(user, "free", 5, expiry - harness.now, key="new"))).status == 422
    assert (await harness.grant(user, "free", 7, key="new")).balance_after == 7


async def test_one_payment_pays_into_one_wallet_but_a_gift_can_go_to_many(harness):
    users = [new_id() for _ in range(4)]
    paid = await asyncio.gather(
        *(harness.grant(u, "paid", 5, reference="pay") for u in users), return_exceptions=True
    )
    assert sorted(getattr(answer, "status", 201) for answer in paid) == [201, 409, 409, 409]
    gifts = await asyncio.gather(*(harness.grant(user, "free", 5, reference="launch") for user in users))
    assert [gift.amount for gift in gifts] == [5] * 4


async def test_a_chargeback_takes_what_is_left_and_what_comes_back_later(harness):
    user = await harness.wallet()
    await harness.grant(user, "paid", 10, reference="stolen card")
    spent, held = await harness.hold(user, 3), await harness.hold(user, 2)
    await harness.spend(user, spent.id)
    await harness.grant(user, "paid", 100)
    entry = await harness.ledger.revoke(user, NewRevocation(reference="stolen card"), None)
    assert entry.amount == 5
    assert await harness.ledger.revoke(user, NewRevocation(grant_id=entry.grant_id), None) == entry
    await harness.release(user, held.id)
    await harness.refund(user, spent.id)
    assert await harness.gems(user) == (0, 0, 100, 0)


async def test_a_wallet_has_a_ceiling(harness):
    user = new_id()
    await asyncio.gather(
        *(harness.grant(user, "paid", MAX_AMOUNT) for _ in range(grants.MAX_WALLET // MAX_AMOUNT))
    )
    assert (await refusal(harness.grant(user, "paid", 1))).status == 422


async def test_erasure_keeps_the_figures_and_nothing_that_was_typed(harness):
    user, ledger = new_id(), harness.with_policy(daily_gems=50)
    await harness.grant(user, "paid", 10, key="k", reference="mina@example.com", note="김미나's card")
    await harness.ledger.adjust(user, NewAdjustment(amount=-1, note="김미나 asked"), None)
    spent, released = await harness.hold(user, 3), await harness.hold(user, 2)
    await repository.add_dead_letter(
        harness.db, "gem-spend", GemSpend(user_id=user, hold_id=new_id()), "Error"
    )
    for _ in range(2):
        await ledger.erase(UserErased(user_id=user))
    await harness.spend(user, spent.id)
    await harness.spend(user, new_id())
    await harness.release(user, released.id)

    assert (await refusal(harness.grant(user, "free", 1, note="김미나"))).code == "account_erased"
    assert (await refusal(harness.hold(user, 1))).code == "account_erased"
    assert (await ledger.balance(user)).balance == 0
    entries = await harness.entries(user)
    assert [entry.change for entry in entries] == [10, -1, -3, -2, -4, 0, 2, -2]
    assert {(entry.note, entry.reference) for entry in entries} == {(None, None)}
    for table in ("remarks", "dead_letters"):
        assert not await harness.db.fetch(f"SELECT FROM ledger.{table} WHERE user_id = $1", user)
    receipts = await harness.db.fetch("SELECT key, contents FROM ledger.receipts WHERE user_id = $1", user)
    assert list(map(tuple, receipts)) == [(payment_key("mina@example.com"), None)]


@pytest.mark.parametrize("table", ["entries", "price_changes"])
@pytest.mark.parametrize("change", ["UPDATE {} SET amount = 0", "DELETE FROM {}", "TRUNCATE {}"])
async def test_even_the_databases_owner_cannot_rewrite_the_record(harness, table, change):
    with pytest.raises(asyncpg.RestrictViolationError):
        await harness.db.execute(change.format(f"ledger.{table}"))


async def test_a_wallet_that_is_locked_or_broken_keeps_its_trouble_to_itself(harness):
    locked, broken, sound = [await harness.wallet(free=5) for _ in range(3)]
    await harness.db.execute("UPDATE ledger.wallets SET free = 50 WHERE user_id = $1", broken)
    async with harness.db.transaction():
        await harness.db.execute("SELECT FROM ledger.wallets WHERE user_id = $1 FOR UPDATE", locked)
        holds = (
            harness.hold(locked, 1),
            harness.hold(broken, 6),
            harness.hold(broken, 1),
            harness.hold(sound, 1),
        )
        answers = await asyncio.gather(*holds, return_exceptions=True)
    assert answers[0].code == "wallet_busy"
    assert isinstance(answers[1], ArithmeticError)
    assert [answer.amount for answer in answers[2:]] == [1, 1]
