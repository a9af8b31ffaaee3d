import asyncio

import aio_pika
import pytest

from gieok_contracts.base import Service
from gieok_contracts.events import GemSpend
from gieok_runtime.ids import new_id
from gieok_runtime.settings import database_name
from tests.support.product import ADMIN_KEY, product_on
from tests.support.services import eventually
from tests.support.stack import gieok

LETTERS = "/v1/admin/dead-letters"
REFUSE = "ALTER TABLE retriever.messages ADD CONSTRAINT poison CHECK (text NOT LIKE '%poison%') NOT VALID"
RELENT = "ALTER TABLE retriever.messages DROP CONSTRAINT IF EXISTS poison"


@pytest.fixture(scope="module")
async def impatient(deployment):
    settings = {service.schema: {"retry_seconds": (1,)} for service in Service}
    async with product_on(deployment, **settings) as product:
        yield product


@pytest.fixture
async def product(impatient):
    """Its retriever cannot store a message with the word poison in it."""
    await impatient.deployment.fetch(REFUSE)
    yield impatient
    await impatient.deployment.fetch(RELENT)
    await impatient.deployment.fetch("TRUNCATE retriever.dead_letters, ledger.dead_letters")


async def letters(product, count):
    async def all_filed():
        items = await product.admin.all(LETTERS, limit=2)
        return len(items) >= count and items

    return await eventually(all_filed)


async def command(product, *arguments):
    return await gieok(*arguments, "--url", product.url, env={"GIEOK_ADMIN_KEY": ADMIN_KEY})


async def found(chat, word):
    return any(word in each["text"] for each in (await chat.recall(word))["messages"])


async def publish(product, topic, body):
    async with await aio_pika.connect(product.deployment.amqp_url) as connection:
        channel = await connection.channel()
        exchange = await channel.get_exchange(database_name(product.deployment.database_url))
        await exchange.publish(aio_pika.Message(body), topic)


async def test_a_poison_event_blocks_nothing_and_is_replayed_once_its_cause_is_gone(product, user, chat):
    for number in range(6):  # more than a consumer takes at once
        await chat.load(f"poison ivy {number}")
    await chat.load("my cat is mochi")
    await eventually(lambda: found(chat, "mochi"))
    filed = await letters(product, 6)
    assert {(each["service"], each["topic"], each["error"], each["user_id"]) for each in filed} == {
        ("memory-retriever", "message-posted", "CheckViolationError", user.id)
    }
    assert "ivy" not in str(filed)
    health = await product.admin.get("/v1/admin/health")
    assert (health["ok"], [each["dead_letters"] for each in health["services"]]) == (False, [0, 0, 6, 0])

    refusal = await product.admin.post(f"{LETTERS}/{filed[0]['id']}/replay", status=409)
    assert refusal["code"] == "replay_failed"
    status, listing = await command(product, "dead-letters", "list")
    assert (status, [line.split()[0] for line in listing.splitlines()]) == (0, [x["id"] for x in filed[::-1]])

    await product.deployment.fetch(RELENT)
    assert await command(product, "dead-letters", "replay", "--all") == (0, "Replayed 6 of 6.\n")
    await chat.settled()
    assert await found(chat, "ivy")
    assert (await product.admin.get("/v1/admin/health"))["ok"]


async def test_letters_of_all_services_are_one_list_that_names_who_is_missing(product, user, chat):
    await publish(
        product, "gem-spend", GemSpend(user_id=user.id, hold_id=new_id()).model_dump_json().encode()
    )
    await chat.load("poison")
    filed = {each["service"]: each["id"] for each in await letters(product, 2)}
    await user.get(LETTERS, status=403)
    async with product.without(Service.LEDGER):
        partial = await product.admin.get(LETTERS)
        assert (len(partial["items"]), partial["unreachable"]) == (1, ["billing-ledger"])
        await product.admin.delete(f"{LETTERS}/{filed['billing-ledger']}", status=503)
    await product.admin.delete(f"{LETTERS}/{filed['billing-ledger']}")
    await product.admin.delete(f"{LETTERS}/{filed['billing-ledger']}", status=404)
    assert [each["id"] for each in await product.admin.all(LETTERS)] == [filed["memory-retriever"]]


async def test_deleting_a_message_or_an_account_empties_its_dead_letter(product, user, chat):
    (first,) = await chat.load("poison one 7731")
    await chat.load("poison two 7732")
    await letters(product, 2)
    await chat.delete(first)
    await product.purged("one 7731")
    assert "retriever.dead_letters" in await product.tables_with("two 7732")
    await user.delete("/v1/me")
    await product.purged("two 7732")


async def test_an_index_that_was_lost_is_rebuilt_without_a_model_and_without_what_was_deleted(product, chat):
    product.reset_model()
    ids = await chat.load("FACT cat=mochi", "my pin is 9914", "I play the cello", turns=130)
    fork = await chat.fork(ids[2])
    await fork.load("I moved to Busan")
    await fork.delete((await fork.messages())[2]["id"])
    await chat.delete(ids[1])
    await asyncio.gather(chat.settled(), fork.settled())

    ((story_id,),) = await product.deployment.fetch(
        "SELECT story_id FROM gateway.conversations WHERE id = $1", chat.id
    )

    async def index():
        tables = {
            "messages": "number, position, at, by_user, terms, text",
            "batches": "batch, edition, sources, tags",
            "revisions": "id, sources, outline, text",
            "stories": "stored",
            "purges": "numbers",
        }
        query = "SELECT {1} FROM retriever.{0} WHERE story_id = $1 ORDER BY 1"
        return [await product.deployment.fetch(query.format(*each), story_id) for each in tables.items()]

    await (await chat.another("fresh")).load("poison in another story")
    before, calls = await index(), len(product.fake.calls)
    async with product.without(Service.RETRIEVER):
        await product.deployment.fetch(
            "TRUNCATE retriever.stories, retriever.messages, retriever.vectors, retriever.batches,"
            " retriever.purges CASCADE"
        )
    assert not await found(chat, "cello")
    status, output = await command(product, "reindex")
    assert (status, "Events that failed" in output) == (1, True), output
    await chat.settled()
    assert await index() == before
    await product.deployment.fetch(RELENT)
    assert (await command(product, "reindex"))[0] == 0
    assert await index() == before
    assert (await found(chat, "cello"), await found(fork, "Busan")) == (True, True)
    assert (await product.tables_with("pin is 9914"), len(product.fake.calls)) == (set(), calls)
