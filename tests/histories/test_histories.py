"""Random histories against the real services. GIEOK_TEST_HISTORIES=500 plays more than the quick sample."""

import asyncio
import os
from random import Random

import asyncpg
import pytest

from tests.histories.player import Player
from tests.histories.postman import Postman
from tests.support.fake_model import EMPTY
from tests.support.product import product_on
from tests.support.scribe import markers

STEPS = 20


@pytest.fixture(scope="module")
async def product(deployment):
    async with product_on(deployment, broker=False) as product:
        yield product


@pytest.fixture
async def db(deployment):
    db = await asyncpg.connect(deployment.database_url)
    yield db
    await db.close()


def told(lines):
    return {marker for _, text in lines for marker in markers(text)}


async def prompt_of(product, chat):
    """The turn fails, so that looking changes nothing."""
    product.fake.reply = lambda _call: EMPTY
    await chat.say("What about FACT k0 k1 k2 and PROMISE p0 p1 p2?", status=502)
    return product.prompt


async def remembered(chat):
    blocks = (await chat.memory())["blocks"]
    return {(each["text"], each["status"]) for each in blocks if each["kind"] in ("fact", "promise")}


async def stored(db, user):
    """The markers anywhere in the user's rows, of every schema."""
    tables = await db.fetch(
        "SELECT attrelid::regclass::text FROM pg_attribute JOIN pg_class ON oid = attrelid"
        " WHERE attname = 'user_id' AND relkind = 'r'"
    )
    rows = " UNION ALL ".join(f"SELECT t::text FROM {table} t WHERE user_id = $1" for (table,) in tables)
    return {marker for (row,) in await db.fetch(rows, user.id) for marker in markers(row)}


@pytest.mark.parametrize("seed", range(int(os.environ.get("GIEOK_TEST_HISTORIES", "4"))))
async def test_memory_follows_any_history(product, db, seed):
    product.fake.reset()
    random, user = Random(seed), await product.admin.new_user()
    postman, player = Postman(product, db, Random(seed)), Player(product, user, random)
    oracle = player.oracle
    await player.start(None)
    opening = [("user", f"#{number} FACT once{number}=#{number}") for number in range(900, 906)]
    await player.load(oracle.conversations[0], opening)
    await postman.deliver_all()
    for step in range(STEPS):
        action = await player.act()
        await postman.deliver(random.choice([0, 0.3, 0.7, 1]))
        for conversation in {each.timeline: each for each in oracle.conversations}.values():
            prompt = await prompt_of(product, conversation.chat)
            assert set(markers(prompt)) == told(conversation.timeline.lines()), (step, action)

    rebuilt = {}
    for timeline, conversation in {each.timeline: each for each in oracle.conversations}.items():
        await player.load(conversation, [("user", "hm"), ("assistant", "hm")] * 5)
        rebuilt[conversation] = await conversation.chat.another("fresh")
        lines = [{"role": role, "text": text} for role, text in timeline.lines()]
        await user.post(f"{rebuilt[conversation].path}/history", {"messages": lines})
    async with asyncio.timeout(120):
        await postman.deliver_all()
    for conversation, again in rebuilt.items():
        assert (
            await remembered(conversation.chat) == await remembered(again) == conversation.timeline.expected()
        )

    held = {text for each in oracle.conversations for said in each.shown for text in said.variants}
    by_hand = {marker for timeline in oracle.timelines for marker in told(timeline.lines())}
    assert await stored(db, user) == set(markers(" ".join(held))) | by_hand
