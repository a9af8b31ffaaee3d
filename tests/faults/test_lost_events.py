"""Whatever the broker refuses, loses or sits on, everything catches up with no operator."""

import aio_pika
import pytest

from gieok_contracts.base import Service
from gieok_contracts.events import EVENTS, HistoryPosted
from tests.support.services import eventually

CONSUMERS = Service.WRITER, Service.RETRIEVER


@pytest.fixture(scope="module")
def settings():
    return {"redelivery_seconds": 1}


@pytest.fixture
def product(wired):
    wired.reset_model()
    return wired


async def sent(product):
    async def empty():
        return not await product.deployment.fetch("SELECT FROM gateway.outbox")

    await eventually(empty)


async def wipe(product):
    """Deletes the inboxes with all that is in them, as a lost disk would."""
    topology = product.services[Service.GATEWAY].runtime.broker.topology
    async with await aio_pika.connect(product.deployment.amqp_url) as connection:
        channel = await connection.channel()
        for topic, event in EVENTS.items():
            for service in event.consumers:
                await channel.queue_delete(topology.inbox(service, topic).name)


async def connected(product, expected):
    async def said():
        return (await product.admin.get("/health/ready"))["broker"] is expected

    await eventually(said)


async def test_an_event_too_large_for_the_broker_arrives_and_holds_up_no_other(product, user, chat):
    # The outbox of an earlier release may hold one.
    await chat.load("a first message")
    (story,) = await product.deployment.fetch("SELECT id FROM gateway.stories WHERE user_id = $1", user.id)
    padded = EVENTS["messages-purged"](user_id=user.id, story_id=story["id"], numbers=[[900, 901]])
    await product.deployment.fetch(
        "INSERT INTO gateway.outbox (user_id, id, topic, payload, trace, quoted)"
        " VALUES ($1, uuidv7(), $2, $3 || repeat(' ', 17000000), '{}', '{}')",
        *(user.id, padded.topic, padded.model_dump_json()),
    )
    other = await (await product.admin.new_user()).new_chat()
    await other.load("FACT cat=mochi", turns=6)
    assert await other.remembered() == ["cat is mochi"]
    await eventually(
        lambda: product.deployment.fetch(
            "SELECT FROM writer.purges WHERE user_id = $1 AND 900 <@ numbers", user.id
        )
    )
    await product.healthy()


async def test_a_hung_connection_is_reported_and_replaced(product, user, chat):
    gems = await user.balance()
    async with product.broker.hung():
        await chat.load("FACT cat=mochi", turns=6)
        await chat.say("Hello?")
        await connected(product, False)
        assert await user.balance() == gems - 1
    await connected(product, True)
    assert await chat.remembered() == ["cat is mochi"]
    await product.healthy()


async def test_what_a_wiped_broker_held_is_sent_again(product, user, chat):
    (deleted, *_) = await chat.load("FACT secret=DELETED", turns=6)
    leaver = await product.admin.new_user()
    await (old := await leaver.new_chat()).load("FACT secret=ERASED", turns=6)
    await old.settled()
    await chat.settled()
    gems = await user.balance()
    async with product.without(*CONSUMERS):
        await chat.say("FACT cat=mochi")
        await chat.load(turns=6)
        await chat.delete(deleted)
        await old.load("FACT more=ERASED", turns=6)
        await leaver.delete("/v1/me")
        await sent(product)
        await wipe(product)
        product.reset_model()
    assert await chat.remembered() == ["cat is mochi"]
    assert "cat=mochi" in (await chat.recall("cat mochi"))["messages"][0]["text"]
    assert await user.balance() == gems - 1
    for text in ("DELETED", "ERASED"):
        await product.purged(text)
        assert not any(text in call.text for call in product.fake.calls)
    await product.healthy()


async def test_a_service_whose_queues_vanish_while_it_runs_declares_them_again(product, user, chat):
    gems = await user.balance()
    await wipe(product)
    await chat.say("FACT cat=mochi")
    await chat.load(turns=6)
    assert (await chat.remembered(), await user.balance()) == (["cat is mochi"], gems - 1)

    async def declared():
        health = await product.health()
        return health["ok"] and None not in (each["queues"] for each in health["services"])

    await eventually(declared)


async def test_health_is_not_ok_while_an_event_stays_unconfirmed(product, chat):
    async with product.without(Service.WRITER):
        await chat.load(turns=6)
        await sent(product)
        await product.deployment.fetch("UPDATE gateway.deliveries SET created_at = now() - interval '2 min'")
        gateway = (await product.health())[Service.GATEWAY]
        assert (gateway["unconfirmed"] > 0, gateway["unconfirmed_age_seconds"] > 60) == (True, True)
    await product.healthy()


async def test_an_import_that_waits_to_be_indexed_is_counted_but_is_not_late(product, chat):
    async with product.without(Service.RETRIEVER):
        await chat.load(turns=5)
        await sent(product)
        await product.deployment.fetch(
            "UPDATE gateway.deliveries SET created_at = now() - interval '1 hour' WHERE topic = $1",
            HistoryPosted.topic,
        )
        gateway = (await product.health())[Service.GATEWAY]
        assert (gateway["unconfirmed"] > 0, gateway["unconfirmed_age_seconds"] < 3_000) == (True, True)
    await product.healthy()
