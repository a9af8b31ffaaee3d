import asyncio
from contextlib import AsyncExitStack
from uuid import UUID

import httpx
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from gieok_contracts.base import Service
from gieok_gateway.story.messages import NO_MODEL_REPLY
from gieok_runtime.ids import NOBODY
from tests.access.support import gateway_of, through
from tests.support.api import Api, Chat
from tests.support.fake_model import BLOCKED, DROP, EMPTY, Status
from tests.support.halting import half_told, halting
from tests.support.services import eventually


async def test_a_turn_stores_both_messages_and_costs_one_reply(product, user, chat):
    product.fake.reply = lambda call: "안녕하세요!"
    before = await user.balance()
    answer = await chat.say("안녕")
    assert [(each["id"], each["role"], each["text"]) for each in await chat.messages()] == [
        (answer["message"]["id"], "user", "안녕"),
        (answer["reply"]["id"], "assistant", "안녕하세요!"),
    ]
    assert "A barista." in product.prompt
    assert await user.balance() == before - 1


async def test_a_stream_gives_deltas_and_then_the_answer(product, chat):
    go_on = halting(product)
    async with half_told(chat) as events:
        go_on.set()
        delta, done = [event async for event in events]
    assert (delta.event, delta.json(), done.event) == ("delta", {"text": "upon a time."}, "done")
    assert done.json()["reply"]["text"] == "Once upon a time."


async def test_a_client_that_disconnects_resumes_where_it_was_and_is_charged_once(product, user, chat):
    go_on, before = halting(product), await user.balance()
    async with half_told(chat):
        pass
    assert (await user.get(chat.path))["replying"]
    async with user.events("GET", f"{chat.path}/stream", headers={"Last-Event-ID": "3"}) as source:
        go_on.set()
        *deltas, done = [event async for event in source.aiter_sse()]
    assert ("".join(each.json()["text"] for each in deltas), done.event) == ("e upon a time.", "done")
    assert await user.balance() == before - 1


async def test_another_replica_follows_and_stops_a_reply(product, user, chat):
    halting(product)
    async with product.run(Service.GATEWAY) as replica, httpx.AsyncClient(base_url=replica.url) as http:
        elsewhere = Api(http, user.token)
        async with half_told(chat), elsewhere.events("GET", f"{chat.path}/stream") as source:
            events = source.aiter_sse()
            assert (await anext(events)).json() == {"text": "Once "}
            assert (await elsewhere.post(f"{chat.path}/stop"))["reply"]["text"] == "Once "
            assert [event.event async for event in events] == ["done"]


async def test_a_second_send_conflicts_and_the_same_key_attaches(product, user, chat):
    go_on, before = halting(product), await user.balance()
    async with half_told(chat, key="k"):
        assert (await chat.say("Hello?", status=409))["code"] == "reply_in_progress"
        assert (await chat.say("Other", key="k", status=409))["code"] == "idempotency_key_reused"
        attached = asyncio.create_task(chat.say("A story?", key="k"))
        go_on.set()
    assert await attached == await chat.say("A story?", key="k")
    assert await chat.texts() == ["A story?", "Once upon a time."]
    assert await user.balance() == before - 1


async def test_a_stopped_reply_keeps_what_it_has(product, user, chat):
    halting(product)
    before = await user.balance()
    async with half_told(chat) as events:
        await user.post(f"{chat.path}/stop")
        assert [event.event async for event in events] == ["done"]
    assert await chat.texts() == ["A story?", "Once "]
    assert await user.balance() == before - 1


async def test_a_reply_stopped_before_its_first_word_is_free(product, user, chat):
    async def silent(_call):
        await asyncio.Event().wait()

    product.fake.reply, before = silent, await user.balance()
    sent = asyncio.create_task(chat.say("Hello?", status=409))
    await eventually(lambda: product.fake.replies)
    assert (await user.post(f"{chat.path}/stop", status=409))["code"] == (await sent)["code"] == "stopped"
    assert (await chat.texts(), await user.balance()) == ([], before)


@pytest.mark.parametrize(
    ("fault", "status", "code"),
    [
        (BLOCKED, 502, "blocked"),
        (EMPTY, 502, "empty"),
        (Status(429), 503, "rate_limited"),
        (DROP, 503, "unavailable"),
    ],
)
async def test_a_model_failure_names_its_cause_costs_nothing_and_keeps_the_text(
    product, user, chat, fault, status, code
):
    product.fake.reply, before = lambda call: fault, await user.balance()
    assert (await chat.say("Hello?", key="k", status=status))["code"] == f"model_{code}"
    assert (await chat.texts(), (await user.get(chat.path))["draft"], await user.balance()) == (
        [],
        "Hello?",
        before,
    )
    product.reset_model()
    await chat.say("Hello?", key="k")
    assert (await user.get(chat.path))["draft"] is None


async def test_without_gems_nothing_enters_the_story(product, user, chat):
    await product.admin.put("/v1/admin/prices/chat_message", {"amount": 10**9})
    try:
        refusal = await chat.say("Hello?", status=402)
    finally:
        await product.admin.put("/v1/admin/prices/chat_message", {"amount": 1})
    assert (refusal["required"], refusal["current"]) == (10**9, await user.balance())
    assert (await chat.texts(), product.fake.replies) == ([], [])


async def test_other_devices_hear_of_a_turn_and_other_users_do_not(product, user, chat):
    stranger = await product.admin.new_user()
    async with user.events("GET", "/v1/events") as mine, stranger.events("GET", "/v1/events") as theirs:
        events, others = mine.aiter_sse(), theirs.aiter_sse()
        assert (await anext(events)).event == (await anext(others)).event == "resync"
        await chat.say("Hello")
        assert (await anext(events)).json() == {"conversation_id": chat.id}
        own = await stranger.new_chat()
        assert (await anext(others)).json() == {"conversation_id": own.id}


async def test_a_reply_says_what_it_was_given(product, user, chat):
    cat, *_ = await chat.load("내 고양이 이름은 모찌야 FACT cat=모찌", turns=30)
    await chat.settled()
    reply = (await chat.say("우리 고양이가 이름이 뭐였지?"))["reply"]
    assert cat in [each["id"] for each in reply["recalled"]["messages"]]
    assert "하은: 내 고양이 이름은 모찌야" in product.prompt
    given = await user.get(f"{chat.path}/messages/{reply['id']}/given")
    assert "cat is 모찌" in [each["text"] for each in given["standing"]]
    assert len(given["recent"]) == 20
    await chat.delete(cat)
    assert "모찌" not in str(await user.get(f"{chat.path}/messages/{reply['id']}/given"))


async def test_without_a_model_a_reply_is_free_and_shows_what_was_recalled(product, user, chat):
    await chat.load("My cat is called Mochi.", turns=3)
    await chat.settled()
    before = await user.balance()
    async with (
        product.run(Service.GATEWAY, model="none") as plain,
        httpx.AsyncClient(base_url=plain.url) as http,
    ):
        api = Api(http, user.token)
        reply = (await Chat(api, chat.id, chat.character_id).say("What is my cat called?"))["reply"]
        assert {"reason": "chat_message", "amount": 0} in (await api.get("/v1/prices"))["items"]
        as_set = await Api(http, product.admin.token).get("/v1/admin/prices")
        assert {"reason": "chat_message", "amount": 1} in as_set["items"]
    assert (reply["model"], "Mochi" in reply["text"]) == ("none", False)
    assert reply["recalled"]["messages"][0]["text"] == "My cat is called Mochi."
    assert await user.balance() == before
    await chat.say("Hello")
    await chat.load(turns=5)
    await chat.settled()
    assert [call for call in product.fake.calls if "No model" in call.text] == []
    assert "No model" not in str(await chat.recall(reply["text"]))


async def test_a_rebuilt_index_leaves_out_the_notice_that_stood_in_for_a_reply(product, user, chat):
    async def indexed():
        query = "SELECT number, text FROM retriever.messages WHERE user_id = $1 ORDER BY number"
        return await product.deployment.fetch(query, user.id)

    history = [{"role": "user", "text": "Hello?"}, {"role": "assistant", "text": NO_MODEL_REPLY}]
    await user.post(f"{chat.path}/history", {"messages": history})
    await chat.settled()
    before = await indexed()
    assert [row["text"] for row in before] == ["Hello?", ""]
    await product.deployment.fetch("DELETE FROM retriever.stories WHERE user_id = $1", user.id)
    await product.deployment.fetch("DELETE FROM retriever.messages WHERE user_id = $1", user.id)
    await product.admin.post("/v1/admin/reindex", {"cursor": f"{UUID(user.id).hex}.{NOBODY.hex}.0"})
    assert await indexed() == before


@pytest.mark.parametrize("text", ["", " \n", "a\x00b", "a" * 32_001, 7])
async def test_a_message_that_cannot_be_stored_is_refused_by_name(chat, text):
    assert (await chat.say(text, status=422))["errors"][0]["field"] == "text"


async def test_a_conversation_can_be_deleted_while_sends_race_it(product, user):
    halting(product)

    async def send_after(chat, seconds):
        await asyncio.sleep(seconds)
        return await user.http.post(f"{chat.path}/messages", json={"text": "Hi"}, headers=user.headers())

    for _ in range(6):
        async with half_told(chat := await user.new_chat()):
            *sent, _ = await asyncio.gather(
                *(send_after(chat, n / 300) for n in range(4)), user.delete(chat.path)
            )
        assert {each.status_code for each in sent} <= {404, 409}


async def test_more_replies_than_connections_can_end_at_once_and_none_is_lost(product, user):
    chats, go_on = [await user.new_chat() for _ in range(3)], halting(product)
    async with (
        product.run(Service.GATEWAY, pool_size=2, pool_wait_seconds=1) as small,
        httpx.AsyncClient(base_url=small.url, timeout=30) as http,
        AsyncExitStack() as stack,
    ):
        api = Api(http, user.token)
        streams = [await stack.enter_async_context(half_told(Chat(api, each.id, None))) for each in chats]
        async with product.services[Service.GATEWAY].runtime.database.transaction() as db:
            await db.execute("SELECT FROM stories WHERE user_id = $1 FOR UPDATE", UUID(user.id))
            go_on.set()
            await asyncio.sleep(2)  # longer than anyone waits for a connection
        assert [[event.event async for event in each][-1] for each in streams] == ["done"] * 3


async def test_a_finished_reply_outwaits_whoever_holds_every_connection(product, user, chat):
    before, go_on = await user.balance(), halting(product)
    async with (
        product.run(Service.GATEWAY, pool_size=2, pool_wait_seconds=1) as small,
        httpx.AsyncClient(base_url=small.url, timeout=30) as http,
        half_told(Chat(Api(http, user.token), chat.id, None)) as events,
    ):
        async with small.runtime.database.connection(), small.runtime.database.connection():
            go_on.set()
            await asyncio.sleep(2)  # longer than a request waits for a connection
        assert [event.event async for event in events][-1] == "done"
    assert (len(await chat.messages()), await user.balance()) == (2, before - 1)


async def test_replies_that_wait_for_one_locked_story_delay_nobody_else(product, user, chat):
    chats, go_on = [await chat.another() for _ in range(6)], halting(product)
    other = await (await product.admin.new_user()).new_chat()
    async with AsyncExitStack() as stack:
        streams = [await stack.enter_async_context(half_told(each)) for each in chats]
        async with product.services[Service.GATEWAY].runtime.database.transaction() as db:
            await db.execute("SELECT FROM stories WHERE user_id = $1 FOR UPDATE", UUID(user.id))
            go_on.set()
            await asyncio.sleep(0.3)
            await other.say("Hello?")
        assert [[event.event async for event in each][-1] for each in streams] == ["done"] * 6


async def test_clients_that_race_on_one_chat_are_never_told_that_the_server_lost_a_reply(user, chat):
    async def client():
        outcomes = set()
        for _ in range(8):
            answer = await user.http.post(
                f"{chat.path}/messages", json={"text": "Hi"}, headers=user.headers()
            )
            outcomes.add(answer.json().get("code"))
            for message in (await chat.messages())[:1]:
                await user.http.delete(f"{chat.path}/messages/{message['id']}", headers=user.headers())
        return outcomes

    await chat.load(turns=30)
    assert set().union(*await asyncio.gather(*(client() for _ in range(6)))) <= {
        None,
        "reply_in_progress",
        "story_changed",
    }


async def test_a_reply_whose_chat_was_changed_and_taken_by_another_turn_says_so(product, chat):
    (told,), go_on = await chat.load("a slip"), halting(product)
    first = asyncio.create_task(chat.say("Hello?", status=409))
    await eventually(lambda: product.fake.replies)
    await chat.delete(told)
    product.reset_model()
    await chat.say("Hello again")
    go_on.set()
    assert (await first)["code"] == "story_changed"


@pytest.mark.parametrize(
    ("status", "body"), [(404, "{}"), (422, '{"code": "invalid"}'), (200, "<html>"), (200, "[]")]
)
async def test_any_bad_answer_of_the_retriever_only_skips_recall(product, user, chat, status, body):
    async def answer(_request):
        return web.Response(status=status, text=body, content_type="application/json")

    await chat.load(turns=3)
    async with (
        RawTestServer(answer) as broken,
        gateway_of(product.run(Service.GATEWAY, retriever_url=str(broken.make_url("")))) as gateway,
    ):
        elsewhere = Chat(through(gateway, user), chat.id, None)
        assert (await elsewhere.say("Hello?"))["reply"]["recall_skipped"]
        assert (await elsewhere.memory())["pending"] > 0


async def test_a_stream_and_a_stop_can_name_their_own_turn(product, user, chat):
    mine = await chat.say("From my phone", key="mine")
    halting(product)
    async with half_told(chat, key="theirs"):
        async with user.events("GET", f"{chat.path}/stream", key="mine") as source:
            assert [event async for event in source.aiter_sse()][-1].json()["reply"]["id"] == mine["reply"][
                "id"
            ]
        await user.post(f"{chat.path}/stop", key="never sent", status=404)
        assert (await user.get(chat.path))["replying"]
        assert (await user.post(f"{chat.path}/stop", key="theirs"))["reply"]["text"] == "Once "


@pytest.mark.parametrize(("method", "path"), [("POST", "/reset"), ("DELETE", "/memory")])
async def test_the_draft_of_a_failed_turn_goes_with_either_reset(product, user, chat, method, path):
    product.fake.reply = lambda call: EMPTY
    await chat.say("A DRAFT OF MINE", status=502)
    await user.call(method, chat.path + path)
    assert (await user.get(chat.path))["draft"] is None
    await product.purged("A DRAFT OF MINE")


async def test_an_edit_of_a_version_that_was_replaced_is_a_conflict(user, chat):
    reply = (await chat.say("Hello"))["reply"]
    newer = (await chat.regenerate())["reply"]
    path = f"{chat.path}/messages/{reply['id']}"
    refusal = await user.patch(path, {"text": "mine", "version": reply["version"]}, status=409)
    assert (refusal["code"], (await chat.texts())[-1]) == ("message_changed", newer["text"])
    await user.patch(path, {"text": "mine", "version": newer["version"]})
