"""One user cannot take unbounded memory, storage, model calls or connections."""

import asyncio
import json
import tracemalloc
import unicodedata
from uuid import UUID

import pytest

from gieok_contracts.base import Service
from gieok_gateway.story.windows import MAX_TOKENS
from gieok_models.tokens import estimate_tokens
from tests.imports.files import import_chat, jsonl, said
from tests.support.fake_model import EMPTY
from tests.support.product import product_on
from tests.support.scribe import tagged
from tests.support.services import eventually

TRIPLED = "\U0001d160"
"""Unicode's composed form of this note is three characters."""


@pytest.fixture(scope="module")
async def own(deployment):
    gateway = {
        "rate_limit": "on",
        "storage_megabytes": 3,
        "unpaid_replies_per_day": 3,
        "pool_wait_seconds": 2,
    }
    async with product_on(deployment, gateway=gateway, writer={"unpaid_tokens_per_day": 150_000}) as product:
        await product.stop(Service.RETRIEVER)  # The local encoder would take a minute for these long texts.
        await product.start(Service.RETRIEVER, embedder="openai:fake", **product.fake.settings)
        yield product


@pytest.fixture
def product(own):
    own.reset_model()
    return own


def history(*texts):
    return {"messages": [{"role": "user", "text": text} for text in texts]}


async def stored(user):
    return (await user.get("/v1/me/storage"))["bytes"]


async def test_a_length_is_measured_after_normalizing(user, chat):
    (told,) = await chat.load("hello")
    grown = TRIPLED * 11_000
    for refusal in (
        await chat.say(grown, status=422),
        await chat.edit(told, grown, status=422),
        await user.post(f"{chat.path}/history", history(*[grown] * 5), status=422),
    ):
        assert "at most 32,000 characters" in refusal["detail"]
    await user.post("/v1/characters", {"name": TRIPLED * 70}, status=422)
    await user.post(f"{chat.path}/memory/blocks", {"kind": "fact", "text": TRIPLED * 3_000}, status=422)
    await chat.edit(told, unicodedata.normalize("NFD", "한" * 32_000))
    assert (await chat.texts())[0] == "한" * 32_000


async def test_endless_combining_marks_are_refused_at_every_door(chat):
    text = "a" + "\u0301\u0316" * 10_000
    assert "combining marks" in (await chat.say(text, status=422))["detail"]
    assert "combining marks" in (await import_chat(chat, jsonl(said(text)), status=422))["detail"]
    await chat.say("Z" + "\u0301\u0316" * 30 + "algo")


@pytest.mark.parametrize("value", [b"{},", b"[[[[[[[]]]]]]],", b'"",'])
async def test_a_flood_of_json_values_is_refused_in_little_memory(shared_product, value):
    chat = await (await shared_product.admin.new_user()).new_chat()
    body = b'{"messages": [' + value * (2_000_000 // len(value)) + b"0]}"
    for path in (f"{chat.path}/history", f"{chat.path}/messages", "/v1/chat/completions"):
        tracemalloc.start()
        answer = await chat.user.http.post(path, content=body, headers=chat.user.headers())
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert (answer.status_code, "brackets and commas" in answer.text) == (413, True)
        assert peak < 10 * len(body)


async def test_brackets_and_commas_inside_a_text_do_not_count(chat):
    text = '{"a": [1, 2]}, \\' * 1_500
    await chat.say(text)
    assert (await chat.texts())[0] == text


async def test_a_large_body_gets_the_same_errors_as_a_small_one(user, chat):
    small, large = [
        await user.post(f"{chat.path}/history", history(*texts), status=422)
        for texts in (["a"] * 4 + [" "], ["가" * 30_000] * 4 + [" "])
    ]
    assert small == large
    assert small["errors"] == [{"field": "messages.4.text", "message": "must not be blank"}]


async def test_a_caller_without_a_token_may_send_only_a_small_body(user):
    answer = await user.http.post("/v1/auth/sign-in", content=json.dumps({"login": "a" * 70_000}))
    assert (answer.status_code, "64 KiB" in answer.text) == (413, True)


async def test_a_window_that_edits_have_grown_is_repaired_in_pieces(product, user, chat):
    ids = await chat.load(turns=6)
    await chat.settled()
    for number, told in enumerate(ids[:4]):
        await chat.edit(told, f"FACT k{number}=v " + "긴 이야기 " * 800)
    assert await chat.remembered() == [f"k{number} is v" for number in range(4)]
    sizes = [estimate_tokens(tagged(call, "chat")) for call in product.fake.memory_calls]
    assert MAX_TOKENS / 2 < max(sizes) < MAX_TOKENS * 1.1


async def test_a_correction_closes_grown_messages_in_pieces(product, user, chat):
    for told in (await chat.load("FACT cat=mochi", turns=9))[5:]:
        await chat.edit(told, "긴 이야기 " * 800)
    [fact] = await chat.blocks("fact")
    await user.patch(f"{chat.path}/memory/blocks/{fact['id']}", {"text": "cat is nabi"})
    await chat.settled()
    assert sum("긴 이야기" in tagged(call, "chat") for call in product.fake.memory_calls) > 1
    assert max(estimate_tokens(tagged(call, "chat")) for call in product.fake.memory_calls) < MAX_TOKENS * 1.1


async def test_unpaid_summaries_stop_at_the_daily_quota_and_go_on_the_next_day(product, user, chat):
    await user.post(f"{chat.path}/history", history(*["긴 이야기 " * 900] * 40))
    waiting = "SELECT FROM writer.jobs WHERE user_id = $1 AND not_before > now() + interval '1 min'"
    await eventually(lambda: product.deployment.fetch(waiting, user.id))
    assert (20 < len(product.fake.memory_calls) <= 30, (await chat.memory())["pending"] > 0) == (True, True)

    other = await (await product.admin.new_user()).new_chat()
    await other.load("FACT cat=mochi", turns=6)
    assert await other.remembered() == ["cat is mochi"]

    for a_day_passes in (
        "UPDATE writer.model_calls SET at = at - interval '1 day' WHERE user_id = $1",
        "UPDATE writer.jobs SET not_before = now() WHERE user_id = $1",
        "UPDATE writer.timelines SET due_at = now() WHERE user_id = $1",
    ):
        await product.deployment.fetch(a_day_passes, user.id)
    await chat.settled()


async def test_replies_that_end_unpaid_have_a_daily_quota(product, chat):
    for _ in range(4):
        await chat.say("Hello")
    product.fake.reply = lambda call: EMPTY
    for _ in range(3):
        await chat.say("Hello?", status=502)
    assert (await chat.say("Hello?", status=429))["code"] == "too_many_unpaid_replies"
    assert len(product.fake.replies) == 7


async def test_forks_count_towards_storage_and_deleting_makes_room(user, chat):
    await user.post(f"{chat.path}/history", history(*["hello"] * 1_100))
    one, fork = await stored(user), await chat.fork()
    assert await stored(user) > 1.7 * one
    refusal = await user.post(f"{chat.path}/fork", {"message_id": None}, status=413)
    assert refusal["code"] == "storage_full"
    await user.delete(fork.path)
    await chat.fork()


async def test_a_full_account_can_still_read_export_and_take_back(user, chat):
    (told,) = await chat.load("a secret of some length")
    await user.post(f"{chat.path}/history", history(*["hello"] * 3_100))
    await chat.say("Hello?", status=413)
    await import_chat(chat, jsonl(said("Hello?")), status=413)
    await chat.edit(told, "a much longer text than it was before", status=413)
    await chat.edit(told, "shorter")
    assert (await user.http.get(f"{chat.path}/export", headers=user.headers())).is_success
    await user.delete(chat.path)
    await (await chat.another()).say("Hello")


async def test_requests_of_one_user_that_are_stuck_leave_the_pool_to_the_others(product, user, chat):
    ids = await chat.load(turns=30)
    other = await (await product.admin.new_user()).new_chat()
    async with product.services[Service.GATEWAY].runtime.database.transaction() as db:
        await db.execute("SELECT FROM stories WHERE user_id = $1 FOR UPDATE", UUID(user.id))
        stuck = asyncio.gather(
            *(user.http.delete(f"{chat.path}/messages/{each}", headers=user.headers()) for each in ids)
        )
        await asyncio.sleep(0.5)
        await other.say("Hello?")
        assert not stuck.done()
        stuck.cancel()
