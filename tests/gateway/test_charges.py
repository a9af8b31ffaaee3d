"""Text that was delivered is charged once, at no more than the price shown, and every call is in usage."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from gieok_contracts.base import Service
from gieok_gateway.story.generations import repository as generations
from gieok_runtime.database import DatabaseUnavailable
from tests.access.support import gateway_of, through
from tests.support.api import Chat
from tests.support.fake_model import BLOCKED, DROP, EMPTY, Status
from tests.support.halting import half_told, halting
from tests.support.product import product_on
from tests.support.scribe import scribe
from tests.support.services import eventually


@pytest.fixture(scope="module")
async def own(deployment):
    """No other test's calls show in its usage."""
    async with product_on(deployment, writer={"summary_retry_seconds": (0,)}) as product:
        yield product


@pytest.fixture
def product(own):
    own.reset_model()
    return own


async def usage(product, purpose="reply"):
    days = (await product.admin.get("/v1/admin/usage"))["items"]
    rows = [row for day in days for row in day["tokens"] if row["purpose"] == purpose]
    return [sum(row.get(name, 0) for row in rows) for name in ("calls", "failed_calls", "input_tokens")]


@asynccontextmanager
async def priced(product, reason, amount, *, usually):
    await product.admin.put(f"/v1/admin/prices/{reason}", {"amount": amount})
    try:
        yield
    finally:
        await product.admin.put(f"/v1/admin/prices/{reason}", {"amount": usually})


@pytest.mark.parametrize("replica", ["this", "another"])
@pytest.mark.parametrize("change", ["edit", "delete"])
async def test_a_reply_that_a_change_breaks_off_is_kept_and_charged(product, user, chat, change, replica):
    (told,), (calls, *_) = await chat.load("my secret"), await usage(product)
    halting(product)
    before = await user.balance()
    async with gateway_of(product.run(Service.GATEWAY)) as other, half_told(chat) as events:
        changing = chat if replica == "this" else Chat(through(other, user), chat.id, None)
        await (changing.edit(told, "never mind") if change == "edit" else changing.delete(told))
        (done,) = [event async for event in events]
    assert (done.event, done.json()["reply"]["interrupted"]) == ("done", "story_changed")
    assert ((await chat.texts())[-2:], await user.balance()) == (["A story?", "Once "], before - 1)
    assert (await usage(product))[0] == calls + 1


@pytest.mark.parametrize("change", ["rewind", "reset", "forget", "delete chat"])
async def test_no_way_of_taking_back_makes_a_reply_that_was_read_free(product, user, chat, change):
    (told,) = await chat.load("my secret")
    halting(product)
    before = await user.balance()
    async with half_told(chat):
        await {
            "rewind": lambda: chat.rewind(told),
            "reset": lambda: user.post(f"{chat.path}/reset"),
            "forget": lambda: user.delete(f"{chat.path}/memory"),
            "delete chat": lambda: user.delete(chat.path),
        }[change]()
    assert await user.balance() == before - 1


async def test_an_edit_that_changes_nothing_leaves_the_reply_alone(product, chat):
    (told,), go_on = await chat.load("안녕"), halting(product)
    async with half_told(chat) as events:
        await chat.edit(told, "안녕")
        go_on.set()
        assert [event async for event in events][-1].json()["reply"]["text"] == "Once upon a time."


async def test_a_reply_that_nobody_has_read_is_given_up_for_free(product, user, chat):
    (told,), go_on, before = await chat.load("my secret"), halting(product), await user.balance()
    send = asyncio.create_task(chat.say("A story?", status=409))
    await eventually(lambda: product.fake.replies)
    await chat.delete(told)
    go_on.set()
    assert ((await send)["code"], await chat.texts(), await user.balance()) == (
        "story_changed",
        ["I see."],
        before,
    )


async def test_following_a_reply_that_was_not_asked_for_as_a_stream_makes_it_read(product, user, chat):
    (told,), before = await chat.load("my secret"), await user.balance()
    halting(product)
    send = asyncio.create_task(chat.say("A story?"))
    await eventually(lambda: product.fake.replies)
    async with user.events("GET", f"{chat.path}/stream") as source:
        assert (await anext(source.aiter_sse())).json() == {"text": "Once "}
        await chat.delete(told)
    assert ((await send)["reply"]["text"], await user.balance()) == ("Once ", before - 1)


@pytest.mark.parametrize(("fault", "code"), [(DROP, "model_unavailable"), (BLOCKED, "model_blocked")])
async def test_a_reply_that_the_model_breaks_off_is_kept_and_charged(product, user, chat, fault, code):
    go_on, before = halting(product, fault), await user.balance()
    async with half_told(chat, key="k") as events:
        go_on.set()
        assert [event async for event in events][-1].json()["reply"]["interrupted"] == code
    assert (await chat.say("A story?", key="k"))["reply"]["text"] == "Once "
    assert (await chat.texts(), await user.balance()) == (["A story?", "Once "], before - 1)


async def crash(product):
    (task,) = [task for task in asyncio.all_tasks() if task.get_coro().__qualname__ == "Turns._run"]
    task.cancel()
    await product.deployment.fetch("UPDATE gateway.generations SET lease_until = now()")


async def saved(product, user):
    query = "SELECT FROM gateway.generations WHERE user_id = $1 AND text = 'Once '"
    await eventually(lambda: product.deployment.fetch(query, user.id))


async def test_what_a_crashed_process_had_streamed_is_kept_and_charged(product, user, chat):
    halting(product)
    before = await user.balance()
    async with half_told(chat, key="k"):
        await saved(product, user)
        await crash(product)
    assert await user.balance() == before - 1
    assert (await chat.say("A story?", key="k"))["reply"]["interrupted"] == "interrupted"
    assert await chat.texts() == ["A story?", "Once "]


async def test_what_a_stalled_process_sends_after_it_was_given_up_is_free(product, user, chat, monkeypatch):
    thawed = asyncio.Event()

    async def stalled(*arguments):
        raise DatabaseUnavailable

    async def late():
        await thawed.wait()
        yield "Too late."

    async def given_up():
        return not (await user.get(chat.path))["replying"]

    monkeypatch.setattr(generations, "renew", stalled)
    product.fake.reply, before = lambda call: late(), await user.balance()
    async with (
        gateway_of(product.run(Service.GATEWAY, lease_seconds=2)) as gateway,
        through(gateway, user).events("POST", f"{chat.path}/messages", {"text": "A story?"}) as source,
    ):
        await eventually(lambda: product.fake.replies)
        await eventually(given_up)
        thawed.set()
        events = [event async for event in source.aiter_sse()]
    assert (events[0].json(), events[-1].json()["code"]) == ({"text": "Too late."}, "interrupted")
    assert (await chat.texts(), await user.balance()) == ([], before)


async def test_what_a_crashed_process_had_shown_nobody_is_free(product, user, chat):
    halting(product)
    before = await user.balance()
    send = asyncio.create_task(chat.say("A story?", key="k", status=503))
    await saved(product, user)
    await crash(product)
    assert ((await send)["code"], await user.balance()) == ("interrupted", before)
    assert (await user.get(chat.path))["draft"] == "A story?"
    product.reset_model()
    await chat.say("A story?", key="k")


@pytest.mark.parametrize(("fault", "status"), [(EMPTY, 502), (DROP, 503), (Status(429), 503)])
async def test_a_failed_reply_is_in_usage(product, chat, fault, status):
    product.fake.reply, (calls, failed, _) = lambda call: fault, await usage(product)
    await chat.say("Hello?", status=status)
    assert (await usage(product))[:2] == [calls + 1, failed + 1]


async def test_a_failed_summary_is_in_usage(product, chat):
    answers, (calls, failed, _) = [Status(500)], await usage(product, "summary")
    product.fake.structured = lambda call: answers.pop() if answers else scribe(call)
    await chat.load(turns=6)
    await chat.settled()
    assert (await usage(product, "summary"))[:2] == [calls + 2, failed + 1]


async def test_erasing_a_user_leaves_the_totals_without_their_name(product, user, chat):
    await chat.load(turns=6)
    await chat.say("Hello")
    await chat.settled()
    await user.balance()
    before = await usage(product), await usage(product, "summary")
    await user.delete("/v1/me")

    async def nameless():
        return not any(name.endswith(".model_calls") for name in await product.tables_with(user.id))

    await eventually(nameless)
    assert (await usage(product), await usage(product, "summary")) == before


@pytest.mark.parametrize(
    ("reason", "usually", "route"),
    [
        ("chat_message", 1, "messages"),
        ("regenerate", 1, "regenerate"),
        ("rewind", 0, "rewind"),
        ("reset", 0, "reset"),
    ],
)
async def test_nothing_is_charged_above_the_price_that_was_shown(product, user, chat, reason, usually, route):
    said = await chat.say("Hello")
    body = {"messages": {"text": "Hi"}, "rewind": {"message_id": said["message"]["id"]}}.get(route)
    path, before, texts = f"{chat.path}/{route}", await user.balance(), await chat.texts()
    async with priced(product, reason, 7, usually=usually):
        refusal = await user.post(path, body, headers={"Max-Price": "1"}, status=409)
        assert (refusal["code"], refusal["price"]) == ("price_changed", 7)
        assert (await chat.texts(), await user.balance()) == (texts, before)
        await user.post(path, body, headers={"Max-Price": "7"})
    assert await user.balance() == before - 7


async def test_a_summary_model_whose_price_has_risen_gives_way_to_the_free_one(product, user, chat):
    model = {"name": "Pro", "spec": "openai:pro", "price_reason": "summary_pro"}
    await product.admin.put("/v1/admin/prices/summary_pro", {"amount": 1})
    await product.admin.put("/v1/admin/summary-models/pro", model)
    await user.patch(f"/v1/characters/{chat.character_id}/settings", {"summary_model": "pro"})
    await chat.load(turns=6)
    await chat.settled()
    await eventually(
        lambda: product.deployment.fetch("SELECT FROM gateway.charges WHERE user_id = $1", user.id)
    )
    before = await user.balance()
    await product.admin.put("/v1/admin/prices/summary_pro", {"amount": 2})
    await chat.load(turns=5)
    await chat.settled()
    assert ([call.model for call in product.fake.memory_calls], await user.balance()) == (
        ["pro", "fake"],
        before,
    )


@pytest.mark.parametrize(("gems", "repairs"), [(100_000, ["max"] * 3 + ["fake"]), (0, ["fake"] * 4)])
async def test_a_paid_model_repairs_only_a_window_that_was_paid_for_and_only_a_few_times(
    product, user, chat, gems, repairs
):
    model = {"name": "Max", "spec": "openai:max", "price_reason": "summary_max"}
    await product.admin.put("/v1/admin/prices/summary_max", {"amount": 10_000})
    await product.admin.put("/v1/admin/summary-models/max", model)
    await user.put(f"/v1/characters/{chat.character_id}/settings", {"summary_model": "max"})
    if gems:
        await product.admin.post(f"/v1/admin/users/{user.id}/grants", {"kind": "paid", "amount": gems})
    (told, *_) = await chat.load(turns=6)
    await chat.settled()
    before = await user.balance()
    for number in range(4):
        await chat.edit(told, f"edit {number}")
        await chat.settled()
    assert ([call.model for call in product.fake.memory_calls[1:]], await user.balance()) == (repairs, before)
