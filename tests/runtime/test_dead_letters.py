"""What is filed late, after a purge or an erasure has been through the table."""

import asyncio
from datetime import UTC, datetime

import pytest

from gieok_contracts.base import Service
from gieok_contracts.events import MessagePosted, MessagesPurged, StoryMessage, UserErased
from gieok_contracts.numbers import Numbers
from gieok_runtime import repository
from gieok_runtime.events.repository import scrub_events
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Conflict
from tests.runtime.support import NO_BROKER, runtime_of


@pytest.fixture(scope="module")
async def runtime(deployment):
    async with runtime_of(Service.RETRIEVER, deployment, **NO_BROKER) as runtime:
        yield runtime


@pytest.fixture
async def kept(deployment):
    await deployment.fetch("TRUNCATE retriever.dead_letters")

    async def payloads():
        return [
            payload for (payload,) in await deployment.fetch("SELECT payload FROM retriever.dead_letters")
        ]

    return payloads


def posted(*numbers):
    messages = [
        StoryMessage(number=n, position=1, role="user", text=f"secret {n}", at=datetime.now(UTC))
        for n in numbers
    ]
    return MessagePosted(user_id=new_id(), story_id=new_id(), messages=messages)


async def file(runtime, event, change=lambda body: body):
    await runtime.dead_letters.file(event.topic, change(event.model_dump_json().encode()), "Error")


def of_a_newer_release(body):
    return body.replace(b'"role":"user"', b'"role":"narrator"')


async def purge(db, event):
    await scrub_events(db, event.user_id, event.story_id, Numbers.of([1]))


async def erase(db, event):
    await repository.mark_erased(db, event.user_id)
    await repository.delete_rows_of(db, event.user_id)


async def test_a_letter_filed_after_a_purge_keeps_only_the_other_messages(runtime, kept):
    async with runtime.database.transaction() as db:
        await purge(db, event := posted(1, 2))
    await file(runtime, event)
    assert [MessagePosted.model_validate_json(each).messages for each in await kept()] == [event.messages[1:]]


@pytest.mark.parametrize("remove", [purge, erase])
async def test_a_letter_cannot_slip_in_while_a_removal_has_yet_to_commit(runtime, kept, remove):
    async with runtime.database.transaction() as db:
        await remove(db, event := posted(1))
        filing = asyncio.create_task(file(runtime, event))
        await asyncio.wait([filing], timeout=0.3)
    await filing
    assert await kept() == []


async def test_a_purge_or_an_erasure_that_failed_is_kept_and_cannot_be_discarded(runtime, kept):
    async with runtime.database.transaction() as db:
        await erase(db, erasure := UserErased(user_id=new_id()))
    await file(runtime, erasure)
    await file(runtime, MessagesPurged(user_id=new_id(), story_id=new_id(), numbers=Numbers.of([1])))
    for letter in await runtime.dead_letters.newest(None, 10):
        with pytest.raises(Conflict):
            await runtime.dead_letters.discard(letter.id)
    assert len(await kept()) == 2


@pytest.mark.parametrize("remove", [purge, erase])
async def test_an_unreadable_letter_is_kept_until_its_story_loses_anything(runtime, kept, remove):
    await file(runtime, event := posted(2), of_a_newer_release)
    assert "secret 2" in str(await kept())
    async with runtime.database.transaction() as db:
        await remove(db, event)
    await file(runtime, event, of_a_newer_release)
    assert "secret" not in str(await kept())


@pytest.mark.parametrize(
    ("event", "change"), [(posted(1), lambda body: body[:-2]), (posted(2**40), lambda body: body)]
)
async def test_text_that_no_purge_could_find_is_not_kept(runtime, kept, event, change):
    await file(runtime, event, change)
    (letter,) = await runtime.dead_letters.newest(None, 10)
    assert (letter.replayable, await kept()) == (False, ["{}"])
    with pytest.raises(Conflict):
        await runtime.dead_letters.replay(letter.id)
