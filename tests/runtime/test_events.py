import asyncio
from datetime import UTC, datetime

import aio_pika
import asyncpg
import pytest

from gieok_contracts.base import Service
from gieok_contracts.events import GemSpend, MessagePosted, StoryMessage
from gieok_contracts.numbers import Numbers
from gieok_runtime.events import repository
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Unavailable
from gieok_runtime.settings import database_name
from tests.runtime.support import NO_BROKER, runtime_of
from tests.support.services import eventually


async def announce(runtime, event):
    async with runtime.database.transaction() as db:
        await runtime.outbox.add(db, event)


def spend():
    return GemSpend(user_id=new_id(), hold_id=new_id())


async def test_an_event_waits_for_a_consumer_that_has_never_started(deployment):
    event, received = spend(), asyncio.Queue()
    async with runtime_of(Service.GATEWAY, deployment) as gateway:
        await announce(gateway, event)
        await eventually(lambda: deployment.fetch("SELECT 1 WHERE NOT EXISTS (SELECT FROM gateway.outbox)"))
    async with runtime_of(Service.LEDGER, deployment, received.put):
        assert await asyncio.wait_for(received.get(), 20) == event


async def test_an_event_outlives_a_broker_outage_and_a_rolled_back_one_never_leaves(deployment):
    kept, received = spend(), asyncio.Queue()
    async with runtime_of(Service.GATEWAY, deployment, **NO_BROKER) as gateway:
        with pytest.raises(asyncpg.DivisionByZeroError):  # noqa: PT012
            async with gateway.database.transaction() as db:
                await gateway.outbox.add(db, spend())
                await db.execute("SELECT 1 / 0")
        await announce(gateway, kept)
    assert len(await deployment.fetch("SELECT FROM gateway.outbox")) == 1
    async with runtime_of(Service.GATEWAY, deployment), runtime_of(Service.LEDGER, deployment, received.put):
        assert await asyncio.wait_for(received.get(), 20) == kept


async def test_a_failing_event_is_retried_then_filed_and_an_outage_uses_no_attempt(deployment):
    poison, delayed, attempts = spend(), spend(), []

    async def handle(event):
        attempts.append(event)
        if event == poison:
            raise RuntimeError("a secret")
        if attempts.count(delayed) < 4:
            raise Unavailable("database_unavailable", "down")

    async with (
        runtime_of(Service.GATEWAY, deployment) as gateway,
        runtime_of(Service.LEDGER, deployment, handle),
    ):
        await announce(gateway, poison)
        await announce(gateway, delayed)
        await eventually(lambda: attempts.count(delayed) == 4)
    (letter,) = await deployment.fetch("DELETE FROM ledger.dead_letters RETURNING *")
    assert attempts.count(poison) == 2
    assert (GemSpend.model_validate_json(letter["payload"]), letter["error"]) == (poison, "RuntimeError")


@pytest.mark.parametrize(
    ("body", "error"),
    [
        (b"{secret\xff", "UnicodeDecodeError"),
        (b"{secret", "JSONDecodeError"),
        (b'{"user_id": "secret"}', "ValidationError"),
    ],
)
async def test_an_event_that_cannot_be_parsed_is_filed_at_once(deployment, caplog, body, error):
    received = asyncio.Queue()
    async with runtime_of(Service.LEDGER, deployment, received.put, retry_seconds=(600,)) as ledger:
        await eventually(lambda: ledger.broker.connected)
        async with await aio_pika.connect(deployment.amqp_url) as connection:
            exchange = await (await connection.channel()).get_exchange(database_name(deployment.database_url))
            await exchange.publish(aio_pika.Message(body, content_type="application/json"), "gem-spend")
        (letter,) = await eventually(lambda: deployment.fetch("DELETE FROM ledger.dead_letters RETURNING *"))
    assert (letter["topic"], letter["error"], received.empty()) == ("gem-spend", error, True)
    assert (error in caplog.text, "secret" in caplog.text) == (True, False)


async def test_a_purge_takes_its_text_out_of_waiting_events_and_keeps_the_rest(deployment):
    messages = [
        StoryMessage(number=n, position=n, role="user", text=f"t{n}", at=datetime.now(UTC)) for n in (1, 2)
    ]
    both = MessagePosted(user_id=new_id(), story_id=new_id(), messages=messages)
    first = both.model_copy(update={"messages": messages[:1]})
    async with runtime_of(Service.WRITER, deployment, **NO_BROKER) as writer:
        await announce(writer, both)
        async with writer.database.transaction() as db:
            await repository.add_dead_letter(db, first.topic, first, "Error")
            await repository.scrub_events(db, both.user_id, both.story_id, Numbers.of([1]))
    (row,) = await deployment.fetch("SELECT payload FROM writer.outbox")
    assert MessagePosted.model_validate_json(row["payload"]).messages == messages[1:]
    assert not await deployment.fetch("SELECT FROM writer.dead_letters")


@pytest.mark.parametrize("service", Service)
async def test_a_role_reads_its_own_schema_and_no_other(deployment, service):
    async with runtime_of(service, deployment, **NO_BROKER) as runtime:
        for owner in Service:
            async with runtime.database.connection() as db:
                query = db.fetch(f"SELECT FROM {owner.schema}.service_token")
                if owner == service:
                    assert await query
                else:
                    with pytest.raises(asyncpg.InsufficientPrivilegeError):
                        await query


async def test_a_full_pool_is_an_error_and_not_a_hang(deployment):
    settings = {"pool_size": 2, "pool_wait_seconds": 0.5, **NO_BROKER}
    async with (
        runtime_of(Service.LEDGER, deployment, **settings) as runtime,
        runtime.database.connection(),
        runtime.database.connection(),
    ):
        with pytest.raises(Unavailable):
            await runtime.database.connection().__aenter__()
