"""Once a delete or an erasure is answered, no new model call carries the text, whichever service lags."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from gieok_contracts.base import Service
from tests.support.fake_model import Status
from tests.support.product import product_on
from tests.support.scribe import scribe
from tests.support.services import eventually

SECRET = "quokka"


@pytest.fixture(scope="module")
async def own(deployment):
    patient = {"model_retry_seconds": (1,)}
    async with product_on(deployment, gateway=patient, writer=patient) as product:
        await product.stop(Service.RETRIEVER)
        await product.start(Service.RETRIEVER, embedder="openai:fake", **product.fake.settings)
        yield product


@pytest.fixture
def product(own):
    own.reset_model()
    return own


@asynccontextmanager
async def deaf(product, service):
    """The service goes on working, but hears of no purge and no erasure."""
    handlers, heard = product.services[service].runtime.inbox.handlers, asyncio.Event()
    usual = dict(handlers)

    async def late(event):
        await heard.wait()
        await usual[event.topic](event)

    handlers |= {"messages-purged": late, "user-erased": late}
    try:
        yield
    finally:
        heard.set()
        handlers |= usual


def held(answer=None):
    """Gives a script whose calls wait for the event."""
    go_on = asyncio.Event()

    async def script(call):
        await go_on.wait()
        return answer and answer(call)

    return script, go_on


def leaks(calls):
    return [call.text for call in calls if SECRET in call.text]


async def no_jobs(product, user):
    async def done():
        return not await product.deployment.fetch("SELECT FROM writer.jobs WHERE user_id = $1", user.id)

    await eventually(done)


@pytest.mark.parametrize("way", ["delete", "edit", "rewind", "reset", "forget", "delete chat", "erase"])
async def test_a_summary_that_waits_in_a_lagging_writer_is_not_made(product, user, chat, way):
    product.fake.structured, go_on = held(scribe)
    ids = await chat.load(*["hello"] * 7, SECRET, turns=11)
    await eventually(
        lambda: product.deployment.fetch("SELECT FROM writer.jobs WHERE event LIKE $1", f"%{SECRET}%")
    )
    await eventually(lambda: product.fake.memory_calls)
    async with deaf(product, Service.WRITER):
        await {
            "delete": lambda: chat.delete(ids[7]),
            "edit": lambda: chat.edit(ids[7], "never mind"),
            "rewind": lambda: chat.rewind(ids[6]),
            "reset": lambda: user.post(f"{chat.path}/reset"),
            "forget": lambda: user.delete(f"{chat.path}/memory"),
            "delete chat": lambda: user.delete(chat.path),
            "erase": lambda: user.delete("/v1/me"),
        }[way]()
        go_on.set()
        await no_jobs(product, user)
    assert leaks(product.fake.calls) == []


async def test_a_later_summary_is_not_told_of_a_deleted_fact_by_a_lagging_writer(product, chat):
    (told, *_) = await chat.load(f"FACT pet={SECRET}", turns=6)
    await chat.settled()
    product.fake.structured, go_on = held(scribe)
    await chat.load(turns=10)
    await eventually(lambda: product.fake.open_calls)
    async with deaf(product, Service.WRITER):
        await chat.delete(told)
        product.fake.calls.clear()
        go_on.set()
        await chat.settled()
    assert (len(product.fake.calls) > 1, leaks(product.fake.calls)) == (True, [])


async def test_a_summary_is_not_tried_again_with_what_was_deleted_meanwhile(product, chat):
    product.fake.structured, go_on = held(lambda call: Status(500))
    (told, *_) = await chat.load(SECRET, turns=6)
    await eventually(lambda: product.fake.memory_calls)
    async with deaf(product, Service.WRITER):
        await chat.delete(told)
        product.reset_model()
        go_on.set()
        await chat.settled()
    assert (len(product.fake.calls), leaks(product.fake.calls)) == (1, [])


async def test_a_summary_waits_while_the_gateway_cannot_be_asked(product, user, chat):
    product.fake.structured, go_on = held(scribe)
    await chat.load(*["hello"] * 7, "FACT cat=mochi", turns=11)
    await eventually(lambda: product.deployment.fetch("SELECT FROM writer.jobs WHERE event LIKE '%mochi%'"))
    await eventually(lambda: product.fake.memory_calls)
    async with product.without(Service.GATEWAY):
        go_on.set()
        postponed = "SELECT FROM writer.jobs WHERE user_id = $1 AND after IS NULL AND not_before > now()"
        await eventually(lambda: product.deployment.fetch(postponed, user.id))
        assert len(product.fake.calls) == 1
    assert await chat.remembered() == ["cat is mochi"]


@pytest.mark.parametrize("where", ["this chat", "another chat"])
async def test_a_reply_that_waits_for_recall_is_not_prompted_with_what_was_deleted(
    product, user, chat, where
):
    (told, *_) = await chat.load(f"FACT pet={SECRET}", turns=6)
    await chat.settled()
    speaking = chat if where == "this chat" else await chat.another()
    product.reset_model()
    product.fake.embed, go_on = held()
    body = {"text": "What is my pet called?"}
    send = asyncio.create_task(user.http.post(f"{speaking.path}/messages", json=body, headers=user.headers()))
    await eventually(lambda: product.fake.embeddings)
    await chat.delete(told)
    go_on.set()
    assert (await send).status_code == (409 if speaking is chat else 200)
    assert leaks(product.fake.calls) == []


async def test_a_reply_is_not_tried_again_with_what_was_deleted_meanwhile(product, chat):
    (told,) = await chat.load(SECRET)
    product.fake.reply, go_on = held(lambda call: Status(500))
    send = asyncio.create_task(chat.say("Hello?", status=409))
    await eventually(lambda: product.fake.replies)
    await chat.delete(told)
    product.reset_model()
    go_on.set()
    await send
    await asyncio.sleep(1.2)  # The retry would have come by now.
    assert product.fake.calls == []


async def test_a_lagging_retriever_sends_no_deleted_text_to_a_remote_embedder(product, chat):
    product.fake.embed = lambda call: Status(500)
    (told, _) = await chat.load(SECRET, "I play the cello")
    await eventually(lambda: leaks(product.fake.embeddings))
    async with deaf(product, Service.RETRIEVER):
        await chat.delete(told)
        product.reset_model()
        await eventually(lambda: any("cello" in call.text for call in product.fake.embeddings))
        assert leaks(product.fake.embeddings) == []
