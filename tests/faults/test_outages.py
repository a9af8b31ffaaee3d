"""What a user sees while each part is down, and that all catches up afterwards."""

import pytest

from gieok_contracts.base import Service
from tests.support.fake_model import Status
from tests.support.services import eventually


@pytest.fixture
def product(wired):
    wired.reset_model()
    return wired


async def test_without_the_retriever_chat_goes_on_with_memory_and_says_that_recall_was_skipped(product, chat):
    await chat.load("FACT cat=mochi", turns=6)
    await chat.settled()
    async with product.without(Service.RETRIEVER):
        reply = (await chat.say("I play the cello"))["reply"]
        assert (reply["recall_skipped"], "cat is mochi" in product.prompt) == (True, True)
        assert "They talked" in product.prompt
        assert (await chat.memory())["pending"] > 0

        async def reported():
            state = await product.health()
            return state[Service.RETRIEVER]["queues"]["message-posted"] and state

        state = await eventually(reported)
        assert (state["ok"], state[Service.RETRIEVER]["up"], state["index"]) == (False, False, None)
    await chat.settled()
    assert "cello" in (await chat.recall("cello"))["messages"][0]["text"]
    assert not (await chat.say("hello"))["reply"]["recall_skipped"]


async def changes_apply_at_once(product, chat, told):
    await chat.say("FACT dog=bori")
    assert "cat is mochi" in product.prompt
    await chat.delete(told)
    for number in range(5):
        await chat.say(f"turn {number}")
        assert "mochi" not in product.prompt
    assert (await chat.memory())["pending"] > 0


async def test_without_the_writer_the_story_changes_at_once_and_only_editing_memory_fails(
    product, user, chat
):
    (told, *_) = await chat.load("FACT cat=mochi", turns=6)
    (fact,) = await chat.blocks("fact")
    async with product.without(Service.WRITER):
        refusal = await user.patch(f"{chat.path}/memory/blocks/{fact['id']}", {"text": "a cat"}, status=503)
        assert refusal["code"] == "writer_unavailable"
        await changes_apply_at_once(product, chat, told)
    assert await chat.remembered() == ["dog is bori"]


async def test_without_the_broker_the_story_changes_at_once_and_memory_and_charges_catch_up(
    product, user, chat
):
    (told, *_) = await chat.load("FACT cat=mochi", turns=6)
    await chat.settled()
    gems = await user.balance()
    async with product.broker.cut():
        await changes_apply_at_once(product, chat, told)
        assert (await user.get("/v1/wallet"))["held"] == 6
        assert (await product.admin.get("/health/ready"))["broker"] is False
        gateway = (await product.health())[Service.GATEWAY]
        assert (gateway["outbox"] > 6, gateway["outbox_age_seconds"] > 0, gateway["queues"]) == (
            True,
            True,
            None,
        )
    assert await chat.remembered() == ["dog is bori"]
    assert await user.balance() == gems - 6
    await product.healthy()


async def test_without_the_ledger_priced_actions_answer_503_and_free_ones_work(product, user, chat):
    first = await chat.say("one")
    await chat.say("two")
    gems = await user.balance()
    await eventually(lambda: product.deployment.fetch("SELECT FROM gateway.known_prices"))
    async with product.without(Service.LEDGER):
        assert (await chat.say("three", status=503))["code"] == "ledger_unavailable"
        await chat.regenerate(status=503)
        await chat.rewind(first["reply"]["id"])
        assert len(await chat.messages()) == 2
    await chat.say("three")
    assert await user.balance() == gems - 1


async def test_without_the_model_the_error_is_clear_nothing_is_charged_and_the_text_is_kept(
    product, user, chat
):
    gems = await user.balance()
    product.fake.reply = lambda call: Status(503)
    assert (await chat.say("are you there?", status=503))["code"] == "model_unavailable"
    assert ((await user.get(chat.path))["draft"], await chat.messages()) == ("are you there?", [])
    assert await user.balance() == gems


async def test_without_the_database_all_answers_503_and_recovers_by_itself(product, user, chat):
    await chat.load("FACT cat=mochi", turns=4)
    async with product.database.cut():
        assert (await chat.say("hello", status=503))["code"] == "database_unavailable"
        await product.admin.get("/health/ready", status=503)
        await product.admin.get("/health/live")
        assert not any(each["up"] for each in (await product.health())["services"])
    async with user.events("GET", "/v1/events") as feed:
        await chat.say("hello")
        await chat.say("again")
        assert await chat.remembered() == ["cat is mochi"]
        events = feed.aiter_sse()
        assert (await anext(events)).event == "resync"
        assert (await anext(events)).event in ("resync", "conversation")
    await product.healthy()


async def test_a_summary_that_succeeds_wakes_those_that_wait_out_the_models_outage(product, user, chat):
    async def provisional():
        return (await chat.memory())["provisional"]

    product.fake.structured = lambda call: Status(429)
    await chat.load("FACT cat=mochi", turns=6)
    assert await eventually(provisional) == 1
    for long_after in (
        "UPDATE writer.jobs SET redo_at = now() + interval '1 hour' WHERE user_id = $1",
        "UPDATE writer.timelines SET due_at = now() + interval '1 hour' WHERE user_id = $1",
    ):
        await product.deployment.fetch(long_after, user.id)
    product.reset_model()
    await (await (await product.admin.new_user()).new_chat()).load(turns=6)
    assert await eventually(chat.remembered, 10) == ["cat is mochi"]
    assert await provisional() == 0
