"""These tests compare the real ledger with the model on many wallets at once, and then audit it."""

import asyncio
import random
from collections import defaultdict
from itertools import permutations, product

import pytest

from gieok_contracts.gems import NewAdjustment, NewRevocation
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Problem
from tests.ledger.model import KINDS, Model
from tests.ledger.support import DAY, HOUR, MINUTE, record_deliveries

STEPS = ("hold", "spend", "release", "expiry", "refund")
DELIVERIES = {
    "once": lambda order: list(order),
    "each twice": lambda order: [step for step in order for _ in range(2)],
    "all again": lambda order: [*order, *order],
}
# These are the first lot's lifetime and the time that an expiry lets pass. A hold lasts an hour.
EXPIRIES = {"lot": (10 * MINUTE, 20 * MINUTE), "hold": (DAY, 2 * HOUR), "both": (10 * MINUTE, 2 * HOUR)}


class WalletPair:
    """This is one wallet, both in the ledger and in the model."""

    def __init__(self, harness):
        self.harness, self.user, self.model = harness, new_id(), Model(harness.now)
        self.hold_ids, self.grant_ids, self.done = defaultdict(new_id), {}, []

    async def do(self, *actions):
        """The actions reach the ledger together and in order, and so share a transaction."""
        self.done += actions
        self.model.now = self.harness.now
        expected = [getattr(self.model, action)(*arguments) for action, *arguments in actions]
        assert await asyncio.gather(*map(self._refusal, actions)) == expected, self.done
        assert await self.harness.gems(self.user) == self.model.view(), self.done

    async def _refusal(self, action):
        harness, user = self.harness, self.user
        try:
            match action:
                case "grant", name, kind, amount, lasts:
                    self.grant_ids[name] = (await harness.grant(user, kind, amount, lasts)).grant_id
                case "revoke", name:
                    await harness.ledger.revoke(user, NewRevocation(grant_id=self.grant_ids[name]), None)
                case "take", amount, kind:
                    await harness.ledger.adjust(
                        user, NewAdjustment(amount=-amount, kind=kind, note="why"), None
                    )
                case "hold", name, amount:
                    await harness.hold(user, amount, self.hold_ids[name])
                case step, name, *more:
                    await getattr(harness, step)(user, self.hold_ids[name], *more)
        except Problem as refusal:
            return refusal.code
        return None


async def assert_clean_audit(harness, wallets):
    await record_deliveries(
        harness.db,
        [
            (wallet.user, wallet.hold_ids[name], hold.owed)
            for wallet in wallets
            for name, hold in wallet.model.holds.items()
            if hold.owed is not None
        ],
    )
    assert await harness.differences() == []


async def play(harness, orders, expiry):
    """Each wallet has 3 free gems that expire and 4 paid ones, and its hold is for 5."""
    lasts, passes = EXPIRIES[expiry]
    wallets = [WalletPair(harness) for _ in orders]
    stretches = [" ".join(order).split("expiry") for order in orders]

    async def stretch(wallet, steps):
        for step in steps.split():
            await wallet.do((step, 0, 5) if step == "hold" else (step, 0))

    await asyncio.gather(
        *(w.do(("grant", 0, "free", 3, lasts), ("grant", 1, "paid", 4, None)) for w in wallets)
    )
    for n in range(max(map(len, stretches))):
        await harness.wait(passes if n else 0 * MINUTE)
        playing = [
            (wallet, steps[n]) for wallet, steps in zip(wallets, stretches, strict=True) if n < len(steps)
        ]
        await asyncio.gather(*(stretch(wallet, steps) for wallet, steps in playing))
    await assert_clean_audit(harness, wallets)
    return wallets


@pytest.mark.parametrize(
    ("order", "expiry", "free", "paid", "held", "entries"),
    [
        ("hold", "lot", 0, 2, 5, "hold"),
        ("hold hold spend spend", "lot", 0, 2, 0, "hold spend"),
        ("hold release release", "lot", 3, 4, 0, "hold release"),
        ("release hold", "lot", 3, 4, 0, ""),
        ("spend hold spend", "lot", 0, 2, 0, "hold spend"),
        ("hold spend release", "lot", 0, 2, 0, "hold spend"),
        ("hold release spend", "lot", 0, 2, 0, "hold release spend"),
        ("hold refund", "lot", 0, 2, 5, "hold"),
        ("hold spend refund refund spend", "lot", 3, 4, 0, "hold spend refund"),
        ("expiry hold", "lot", 0, 4, 0, "expire"),
        ("hold expiry spend", "lot", 0, 2, 0, "hold spend"),
        ("hold expiry release", "lot", 0, 4, 0, "hold release expire"),
        ("hold spend expiry refund", "lot", 3, 4, 0, "hold spend refund"),
        ("hold expiry release", "hold", 3, 4, 0, "hold release"),
        ("hold expiry spend", "hold", 0, 2, 0, "hold release spend"),
        ("hold expiry spend", "both", 0, 0, 0, "hold release expire spend write_off"),
        ("hold expiry spend refund", "both", 0, 4, 0, "hold release expire spend write_off refund"),
    ],
)
async def test_an_order_ends_as_the_table_says(harness, order, expiry, free, paid, held, entries):
    (wallet,) = await play(harness, [order.split()], expiry)
    assert await harness.gems(wallet.user) == (0, free, paid, held)
    assert [entry.type for entry in await harness.entries(wallet.user)] == [
        "grant",
        "grant",
        *entries.split(),
    ]


@pytest.mark.parametrize("expiry", EXPIRIES)
async def test_every_order_delivered_once_or_twice_agrees_with_the_model(harness, expiry):
    orders = [deliver(order) for order, deliver in product(permutations(STEPS), DELIVERIES.values())]
    assert len(await play(harness, orders, expiry)) == 360


def any_action(chance, wallet):
    hold, amount = len(wallet.done) // 6 + chance.randrange(-2, 2), chance.randint(1, 12)
    kind, part = chance.choice(KINDS), chance.choice([None, amount])
    lasts = chance.choice([10 * MINUTE, HOUR, DAY, 9 * DAY] + [None] * (kind != "daily"))
    return chance.choice(
        [
            *[("grant", new_id().int, kind, chance.randint(1, 5), lasts)] * 4,
            *[("hold", hold, amount), ("spend", hold, part)] * 2,
            ("release", hold),
            ("refund", hold, part),
            ("take", amount, chance.choice([None, kind])),
            *[("revoke", name) for name in chance.sample(list(wallet.grant_ids), bool(wallet.grant_ids))],
        ]
    )


async def test_random_histories_agree_with_the_model(harness):
    chance, wallets = random.Random(5), [WalletPair(harness) for _ in range(50)]
    for _ in range(40):
        turns = [[any_action(chance, wallet) for _ in range(chance.randint(1, 8))] for wallet in wallets]
        await asyncio.gather(*(wallet.do(*turn) for wallet, turn in zip(wallets, turns, strict=True)))
        await harness.wait(chance.choice([MINUTE, MINUTE, 10 * MINUTE, HOUR, 2 * DAY]))
    await assert_clean_audit(harness, wallets)
    types = await harness.db.fetch(
        "SELECT DISTINCT type FROM ledger.entries WHERE user_id = ANY ($1)",
        [wallet.user for wallet in wallets],
    )
    assert len(types) == 8, "the histories reach every type of entry"
