"""What events put into the index, and take out of it."""

import asyncio

from gieok_contracts.events import UserErased
from gieok_contracts.numbers import Numbers
from gieok_contracts.recall import RecallResponse
from gieok_runtime.events.repository import add_dead_letter
from tests.retriever.harness import Tale, retriever_on

TABLES = ("messages", "vectors", "batches", "revisions")


async def rows_of(deployment, tale, tables=TABLES):
    query = "SELECT FROM retriever.{} WHERE story_id = $1"
    return [len(await deployment.fetch(query.format(table), tale.ids["story_id"])) for table in tables]


async def test_a_story_that_was_never_indexed_recalls_nothing(tale):
    response = await tale.recall("anything at all")
    assert (response.messages, response.memories, await tale.indexed()) == ([], [], Numbers())


async def test_events_may_come_twice_and_in_any_order(tale, deployment):
    first, second = tale.posted("I keep bees.", "How many hives?"), tale.posted("Three hives.", "Lovely.")
    batch = tale.revised([1, 2, 3, 4], "Sam keeps three hives of bees.")
    await asyncio.gather(*map(tale.retriever.hear, [batch, second, first, second, batch, first]))
    await tale.settle()
    assert await rows_of(deployment, tale) == [4, 4, 1, 1]
    assert sorted(await tale.found("bees")) == [1, 2, 3, 4]
    assert await tale.memories("How are my bees?") == [batch.revisions[0].id]


async def test_a_batch_that_yields_nothing_counts_as_indexed(tale):
    await tale.remember([], {"key": "old", "retired": True})
    await tale.remember([])
    assert await tale.indexed() == Numbers.of([1, 2])


async def test_a_higher_edition_replaces_a_batch_and_a_lower_one_is_ignored(tale):
    window = await tale.say("I play the cello.", "Since when?")
    first = tale.revised(window, "Sam plays the cello.")
    await tale.retriever.hear(first)
    assert await tale.memories("my cello") == [first.revisions[0].id]
    second = await tale.remember(window, "Sam is a cello player.", batch=first.batch, edition=2)
    await tale.retriever.hear(first)
    await tale.settle()
    assert await tale.memories("my cello") == second


async def test_a_purge_deletes_all_that_was_derived_and_no_late_event_restores_it(tale, deployment):
    posted = tale.posted("My locker code is 4412.", "Noted.")
    batch = tale.revised([1, 2], "Sam's locker code is 4412.", tags=["locker"])
    for event in (posted, batch):
        await tale.retriever.hear(event)
    await tale.settle()
    assert 1 in await tale.found("locker code")
    async with tale.retriever.runtime.database.connection() as db:
        await add_dead_letter(db, posted.topic, posted, "TimeoutError")
    await tale.purge(1)
    for event in (posted, batch):
        await tale.retriever.hear(event)
    assert await rows_of(deployment, tale) == [1, 1, 0, 0]
    assert not await deployment.fetch("SELECT FROM retriever.dead_letters WHERE payload LIKE '%4412%'")
    response = await tale.recall("locker code")  # even for a caller whose live set is stale
    assert ([message.number for message in response.messages], response.memories) == ([2], [])


async def test_a_purge_that_overtakes_or_races_its_messages_still_wins(retriever, deployment):
    for delay in (None, 0, 0.002, 0.005, 0.01):
        tale = Tale(retriever)
        posted, batch = tale.posted("A secret.", "Kept."), tale.revised([1, 2], "There is a secret.")
        if delay is None:
            await tale.purge(1)
        racing = asyncio.gather(retriever.hear(posted), retriever.hear(batch))
        if delay is not None:
            await asyncio.sleep(delay)
            await tale.purge(1)
        await racing
        tale.retract(1)
        await tale.settle()
        assert await rows_of(deployment, tale) == [1, 1, 0, 0]


async def test_an_erased_user_leaves_nothing_and_stays_erased(tale, deployment):
    other = Tale(tale.retriever)
    await other.say("I stay.")
    await tale.remember(await tale.say("I live in Busan."), "Sam lives in Busan.")
    assert await tale.found("Busan") == [1]
    await tale.retriever.hear(UserErased(user_id=tale.ids["user_id"]))
    await tale.say("I am back.")
    await tale.purge(1)
    await other.settle()
    assert await rows_of(deployment, tale, (*TABLES, "stories")) == [0] * 5
    assert (await tale.found("Busan"), await other.found("stay")) == ([], [1])


async def test_a_replica_follows_what_another_one_stored_and_purged(tale, deployment):
    async with retriever_on(deployment) as replica:

        async def agree(query):
            await tale.settle()
            here, there = (
                await tale.recall(query),
                await replica.ask("/recall", RecallResponse, tale.request(query)),
            )
            assert here == there
            return [message.number for message in there.messages]

        await tale.say("I bought a kayak.", "Which colour?")
        assert (await agree("kayak"))[0] == 1
        await tale.remember(await tale.say("I sold my trumpet.", "What a pity."), "Sam sold a trumpet.")
        assert (await agree("trumpet"))[0] == 3
        await tale.purge(3)
        stale, tale.live = tale.live, tale.live - Numbers.of([3])
        response = await replica.ask("/recall", RecallResponse, tale.request("trumpet", live=stale))
        assert 3 not in [message.number for message in response.messages]
        assert response.memories == []


async def test_one_story_never_answers_for_another(tale):
    await tale.say("My passport is in the blue drawer.")
    sibling, stranger = Tale(tale.retriever, tale.ids["user_id"]), Tale(tale.retriever)
    stranger.ids["story_id"] = tale.ids["story_id"]
    for other in (sibling, stranger):
        assert await other.found("passport", live=tale.live) == []
