"""The operator lists models, users choose among them, and an outage gives way to a fallback."""

import pytest

from gieok_contracts.base import Service
from tests.models.asking import pieces
from tests.support.fake_model import BLOCKED, DROP, Status, dialects, fake_model
from tests.support.services import eventually


def failing(product, model_id, fault):
    product.fake.reply = lambda call: fault if call.model == model_id else None


async def status_of(product, model_id, purpose="chat"):
    models = (await product.health())["models"]
    return next(each["status"] for each in models if (each["purpose"], each["id"]) == (purpose, model_id))


async def test_a_chosen_model_writes_at_the_price_that_was_shown(product, user, chat, offer):
    big = await offer(price=7, reply_tokens=300, sampling={"temperature": 0.4, "top_p": 0.9})
    offers = {each["id"]: each for each in await user.all("/v1/chat-models")}
    assert (offers["default"]["price"], offers[big]["price"], offers[big]["regenerate_price"]) == (1, 7, 7)
    assert "spec" not in offers[big]

    before = await user.balance()
    await chat.choose(chat_model=big)
    await chat.say("Hi", headers={"Max-Price": "1"}, status=409)
    reply = (await chat.say("Hi"))["reply"]
    await chat.choose(temperature=1.2, reply_tokens=100)
    await chat.regenerate()
    assert (reply["model"], reply["chat_model"], reply["fallback"]) == (f"openai:{big}", big, False)
    sent = [
        (each.model, each.body["temperature"], each.body["top_p"], each.max_tokens)
        for each in product.fake.replies
    ]
    assert sent == [(big, 0.4, 0.9, 300), (big, 1.2, 0.9, 100)]
    assert "within 50 words" in product.prompt
    assert await user.balance() == before - 14


async def test_a_choice_is_changed_field_by_field_and_goes_with_a_fork(product, user, chat, offer):
    model = await offer()
    await chat.choose(chat_model=model, temperature=0, reply_tokens=64)
    await chat.choose(title="Rain", reply_tokens=None)
    fork = await user.get((await chat.fork()).path)
    assert [fork[name] for name in ("title", "chat_model", "temperature", "reply_tokens")] == [
        "Rain",
        model,
        0,
        None,
    ]
    assert "chat-models" in (await user.patch(chat.path, {"chat_model": "nope"}, status=422))["detail"]
    await product.admin.delete(f"/v1/admin/chat-models/{model}")
    assert (
        (await user.get(chat.path))["chat_model"]
        == (await chat.say("Hi"))["reply"]["chat_model"]
        == "default"
    )


async def test_a_model_with_its_own_server_gets_only_its_own_key(product, user, chat, offer, monkeypatch):
    monkeypatch.setenv("GIEOK_KEY_OTHER", "other-key")
    async with fake_model() as other:
        url = f"{other.url}/v1"
        memory = await offer("summary", base_url=url, key_variable="GIEOK_KEY_OTHER")
        await user.put("/v1/me/settings", {"summary_model": memory})
        await chat.load(turns=5)
        await chat.choose(chat_model=await offer(base_url=url))
        await chat.say("Hi")
        await chat.settled()
    assert {(call.streamed, call.key) for call in other.calls} == {(True, "none"), (False, "other-key")}
    assert not product.fake.calls


@pytest.mark.parametrize(
    ("model_id", "fields", "advice"),
    [
        ("a", {"key_variable": "GIEOK_ADMIN_KEY"}, "GIEOK_KEY_"),
        ("a", {"key_variable": "GIEOK_KEY_UNSET"}, "GIEOK_KEY_UNSET is not set"),
        ("a", {"base_url": "https://me:secret@example.com/v1"}, "no login"),
        ("a", {"base_url": "localhost:11434"}, "http"),
        ("a", {"fallback": ["missing"]}, "no chat model missing"),
        ("a", {"fallback": ["a"]}, "this model"),
        ("a", {"price_reason": "unpriced"}, "set that price first"),
        ("a", {"spec": None}, "spec"),
        ("default", {}, "GIEOK_MODEL"),
    ],
)
async def test_a_model_that_cannot_work_is_refused(product, model_id, fields, advice):
    body = {"name": "A", "spec": "openai:a", **fields}
    refusal = await product.admin.put(f"/v1/admin/chat-models/{model_id}", body, status=422)
    assert advice in refusal["detail"]
    assert "secret" not in refusal["detail"]


async def test_usage_gives_what_the_calls_cost(product, chat, offer):
    model = await offer(cost={"input": 2, "cached": 1, "output": 10})
    fake = product.fake
    fake.prompt_tokens, fake.cached_tokens, fake.reply = lambda call: 900, 600, lambda call: "a" * 396
    await chat.choose(chat_model=model)
    await chat.say("Hi")
    today = (await product.admin.get("/v1/admin/usage"))["items"][-1]
    [row] = [each for each in today["tokens"] if model in each["model"]]
    assert (row["cached_tokens"], row["cost"]) == (600, pytest.approx(0.0022))
    assert today["cost"] >= row["cost"]


@pytest.mark.parametrize(("price", "charged"), [(9, 5), (2, 2), (0, 0)])
async def test_a_fallback_is_named_and_costs_the_lower_price(product, user, chat, offer, price, charged):
    spare = await offer(price=price)
    await chat.choose(chat_model=(main := await offer(price=5, fallback=[spare])))
    failing(product, main, Status(503))
    before = await user.balance()
    reply = (await chat.streamed("Hi"))[-1][1]["reply"]
    assert (reply["model"], reply["chat_model"], reply["fallback"]) == (f"openai:{spare}", spare, True)
    assert await user.balance() == before - charged


async def test_a_free_fallback_that_fails_does_not_waive_the_next_ones_price(product, user, chat, offer):
    free, paid = await offer(price=0), await offer(price=5)
    await chat.choose(chat_model=await offer(price=5, fallback=[free, paid]))
    product.fake.reply = lambda call: "Hello." if call.model == paid else Status(503)
    before = await user.balance()
    await chat.say("Hi")
    assert await user.balance() == before - 5


async def test_the_default_model_can_have_a_fallback(product, chat, offer):
    spare = await offer()
    await product.admin.put("/v1/admin/chat-models/default", {"name": "Usual", "fallback": [spare]})
    failing(product, "fake", Status(401))
    try:
        assert (await chat.say("Hi"))["reply"]["chat_model"] == spare
    finally:
        await product.admin.delete("/v1/admin/chat-models/default")


async def test_no_fallback_follows_a_first_word_or_a_safety_filter(product, chat, offer):
    await chat.choose(chat_model=(main := await offer(fallback=[await offer()])))
    failing(product, main, pieces("Once upon", 0.05, DROP))
    assert (await chat.streamed("Hi"))[-1][1]["reply"]["interrupted"] == "model_unavailable"
    failing(product, main, BLOCKED)
    await chat.say("Hi", status=502)
    assert {call.model for call in product.fake.replies} == {main}


async def test_a_model_that_keeps_failing_is_passed_over_until_its_pause_ends(product, chat, offer):
    await chat.choose(chat_model=(main := await offer(fallback=[await offer()])))
    failing(product, main, Status(500))
    for _ in range(5):
        await chat.say("Hi")
    assert sum(call.model == main for call in product.fake.replies) == 3
    assert (await status_of(product, main))["state"] == "paused"

    product.fake.reply = None
    for state in product.services[Service.GATEWAY].runtime.models.states.values():
        state.paused_until = 0
    assert (await chat.say("Hi"))["reply"]["chat_model"] == main
    assert (await status_of(product, main))["state"] == "ok"


async def test_a_failure_names_its_reason_to_the_user_and_in_health_on_every_replica(
    product, user, chat, offer
):
    await chat.choose(chat_model=(main := await offer(fallback=[await offer()])))
    product.fake.reply = lambda call: Status(400, "User location is not supported for the API use.")
    before = await user.balance()
    assert (await chat.say("Hi", status=502))["reason"] == "region"
    assert await user.balance() == before
    assert not (await product.health())["ok"]
    async with product.run(Service.GATEWAY) as replica:
        health = await product.admin.get(f"{replica.url}/v1/admin/health")
    [status] = [each["status"] for each in health["models"] if each["id"] == main]
    assert (status["state"], status["last_error"]["reason"]) == ("failing", "region")


async def test_memory_waits_while_replies_are_short_of_quota(product, chat):
    product.fake.reply = lambda call: dialects.retry_delay(40)
    assert 30 < (await chat.say("Hi", status=503))["retry_after"] <= 40
    await chat.load(turns=6)

    async def postponed():
        query = "SELECT FROM writer.jobs WHERE user_id = $1 AND not_before > now() + interval '10 s'"
        return await product.deployment.fetch(query, chat.user.id)

    await eventually(postponed)
    assert not product.fake.memory_calls
    await chat.user.delete("/v1/me")


async def test_a_reader_is_told_to_drop_a_thought_that_was_streamed(product, user, chat, offer):
    await chat.choose(chat_model=await offer())
    product.fake.reply = lambda call: pieces("She seems tired.", 0.05, "</think>Good evening.")
    first, second = await chat.streamed("Hi"), await chat.streamed("Hi")
    assert [(name, data.get("text")) for name, data in first] == [
        ("delta", "She seems tired."),
        ("reset", None),
        ("delta", "Good evening."),
        ("done", None),
    ]
    assert [name for name, _ in second] == ["delta", "done"]
    assert await chat.texts() == ["Hi", "Good evening."] * 2


async def test_a_reader_who_got_only_a_thought_pays_nothing(product, user, chat, offer):
    async def saved():
        return await product.deployment.fetch(
            "SELECT FROM gateway.generations WHERE text = 'Only a thought.'"
        )

    async def thinking(call):
        yield "Only a thought."
        await eventually(saved)
        yield "</think>"

    await chat.choose(chat_model=await offer())
    product.fake.reply, before = thinking, await user.balance()
    assert (await chat.streamed("Hi"))[-1][1]["code"] == "model_empty"
    assert await user.balance() == before


@pytest.mark.parametrize(("offset", "expected"), [(5, ["reset", "Good evening."]), (22, ["evening."])])
async def test_a_stream_resumes_across_a_thought(product, user, chat, offer, offset, expected):
    await chat.choose(chat_model=await offer())
    product.fake.reply = lambda call: pieces("She seems tired.", 0.05, "</think>Good evening.")
    await chat.say("Hi")
    async with user.events("GET", f"{chat.path}/stream", headers={"Last-Event-ID": str(offset)}) as source:
        told = [event.json().get("text", event.event) async for event in source.aiter_sse()]
    assert told == [*expected, "done"]
