import openai
import pytest

from gieok_contracts.base import Service
from tests.access.support import gateway_of, through
from tests.completions.library import wire
from tests.models.asking import pieces
from tests.support.fake_model import BLOCKED, CUT_OFF, DROP, Thought
from tests.support.halting import halting
from tests.support.services import eventually

PATH = "/v1/chat/completions"


async def test_the_models_are_the_users_characters(product, client):
    stranger = await (await product.admin.new_user()).new_chat()
    models = [each async for each in client.openai.models.list()]
    assert (models[0].id, models[0].name) == (client.model, "Luna")
    assert stranger.character_id not in [each.id for each in models]
    with pytest.raises(openai.NotFoundError):
        await client.ask("u Hi", model=stranger.character_id)


async def test_a_reply_is_charged_stored_and_counted(user, client):
    before = await user.balance()
    answer = await client.create("s A card | a Welcome | u Hi", temperature=2, n=1, extra_body={"top_k": 4})
    assert (answer.choices[0].message.content, answer.choices[0].finish_reason) == ("Reply 1.", "stop")
    assert answer.usage.total_tokens == answer.usage.prompt_tokens + answer.usage.completion_tokens > 0
    assert (await client.texts(), await user.balance()) == ([["Welcome", "Hi", "Reply 1."]], before - 1)


async def test_the_prompt_passes_through_after_the_rules_with_one_memory_block(product, client):
    await client.ask("s A card | u Hi")
    await client.ask("s A card | u Hi | s A note | a Reply 1. | u Tea? | s Last words")
    call = product.fake.replies[-1]
    assert call.system.startswith("You play one character")
    assert call.system.endswith("\n\nA card")
    assert call.lines[:2] == [("user", "Hi\n\nA note"), ("assistant", "Reply 1.")]
    assert call.lines[2][1].endswith("</memory>\n\nTea?\n\nLast words")
    assert (call.text.count("<memory>"), "A barista." in call.text) == (1, False)


async def test_a_stream_ends_with_its_usage_and_done(user, client):
    chunks = [
        each
        async for each in await client.create("u Hi", stream=True, stream_options={"include_usage": True})
    ]
    assert "".join(each.choices[0].delta.content or "" for each in chunks[:-1]) == "Reply 1."
    assert (chunks[-2].choices[0].finish_reason, chunks[-1].choices) == ("stop", [])
    assert chunks[-1].usage.completion_tokens > 0
    body = {"model": client.model, "messages": wire("u Hi"), "stream": True}
    raw = await user.http.post(PATH, json=body, headers=user.headers())
    assert raw.headers["content-type"].startswith("text/event-stream")
    assert raw.text.endswith("\n\ndata: [DONE]\n\n")


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({"max_tokens": 300}, 300),
        ({"max_completion_tokens": 50}, 50),
        ({"max_tokens": 10**6}, 1024),
        ({"max_tokens": -1}, 1024),
    ],
)
async def test_the_length_is_the_clients_within_the_operators_cap(product, client, options, limit):
    await client.ask("u Hi", **options)
    assert product.fake.replies[-1].max_tokens == limit


@pytest.mark.parametrize(("answer", "reason"), [(CUT_OFF, "length"), ("A finished reply.", "stop")])
async def test_the_finish_reason_is_the_models_whatever_tokens_it_used(product, client, answer, reason):
    product.fake.reply = lambda call: answer
    assert (await client.create("u Hi", max_tokens=1)).choices[0].finish_reason == reason


async def test_a_finished_gemini_reply_is_not_cut_off_by_its_thinking_tokens(product, user, client):
    product.fake.reply = lambda call: pieces(Thought("hmm " * 500), "Good evening.")
    body = {"model": client.model, "messages": wire("u Hi"), "max_tokens": 100}
    async with gateway_of(product.run(Service.GATEWAY, model="gemini:fake")) as gateway:
        answer = await through(gateway, user).post(PATH, body)
    [choice] = answer["choices"]
    assert (choice["message"]["content"], choice["finish_reason"]) == ("Good evening.", "stop")
    assert answer["usage"]["completion_tokens"] == 504


@pytest.mark.parametrize(("stop", "text"), [("e up", "Onc"), ([".!"], "Once upon a time.")])
async def test_a_reply_ends_before_a_stop_sequence(product, client, stop, text):
    halting(product).set()
    assert await client.ask("u Hi", stop=stop, stream=True) == text
    assert await client.texts() == [["Hi", text]]


@pytest.mark.parametrize(
    ("change", "status", "code"),
    [
        ({"model": "gpt-4"}, 404, "model_not_found"),
        ({"messages": []}, 422, "invalid"),
        ({"messages": wire("u  ")}, 422, "invalid"),
        ({"messages": wire("u a\x00b")}, 422, "invalid"),
        ({"messages": wire("u " + "a" * 32_001)}, 422, "invalid"),
        ({"messages": wire("u a") * 5_001}, 422, "invalid"),
        ({"messages": [{"role": "user", "content": [{"text": 7}]}]}, 422, "invalid"),
        ({"messages": [{"role": "owl", "content": "Hi"}]}, 422, "invalid"),
        ({"stop": 7}, 422, "invalid"),
        ({"messages": wire("s " + "a" * 2**22)}, 413, "too_large"),
    ],
)
async def test_a_bad_request_is_refused_in_openais_shape(user, client, change, status, code):
    error = (
        await user.post(PATH, {"model": client.model, "messages": wire("u Hi"), **change}, status=status)
    )["error"]
    assert (error["type"], set(error)) == ("invalid_request_error", {"message", "type", "param", "code"})
    assert error["code"] == code


async def test_a_wrong_key_is_refused_in_openais_shape(client):
    with pytest.raises(openai.AuthenticationError) as refusal:
        await client.openai.with_options(api_key="wrong").models.list()
    assert refusal.value.type == "authentication_error"


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    "script", ["u Another chat", "u Hi | a Reply 1. | u Coffee?", "u Hi | a Reply 1. | u Tea?"]
)
async def test_without_gems_or_a_model_nothing_enters_the_story(product, user, client, script, stream):
    await client.ask("u Hi")
    await client.ask("u Hi | a Reply 1. | u Tea?")
    before = await client.texts(), await user.balance()
    await product.admin.put("/v1/admin/prices/chat_message", {"amount": 10**9})
    try:
        with pytest.raises(openai.APIStatusError) as refusal:
            await client.create(script, stream=stream)
    finally:
        await product.admin.put("/v1/admin/prices/chat_message", {"amount": 1})
    assert (refusal.value.status_code, refusal.value.type) == (402, "insufficient_quota")
    product.fake.reply = lambda call: BLOCKED
    with pytest.raises(openai.InternalServerError, match="safety filter"):
        await client.create(script, stream=stream)
    assert (await client.texts(), await user.balance()) == before


async def test_a_failure_after_the_first_words_ends_the_reply_as_cut_short(product, user, client):
    heard, before = halting(product, DROP), await user.balance()
    stream = await client.create("u Hi", stream=True, stop=" never")
    heard.set()
    assert [each async for each in stream][-1].choices[0].finish_reason == "length"
    assert (await client.texts(), await user.balance()) == ([["Hi", "Once "]], before - 1)


async def test_hanging_up_stops_the_reply_and_keeps_what_it_has(product, client):
    halting(product)
    async with await client.create("u Hi", stream=True) as stream:
        await anext(stream)
    assert await eventually(client.texts) == [["Hi", "Once "]]


async def test_a_summarizer_runs_beside_a_reply_and_a_second_reply_does_not(product, user, client):
    before = await user.balance()
    await client.ask("u Hi")
    go_on = halting(product)
    reply = await client.create("u Hi | a Reply 1. | u Tea?", stream=True)
    summary = await client.create("u Hi | a Reply 1. | s Summarize the story", stream=True)
    with pytest.raises(openai.ConflictError):
        await client.ask("u Hi | a Reply 1. | u Coffee?")
    go_on.set()
    assert [[each async for each in stream][-1].choices[0].finish_reason for stream in (reply, summary)] == [
        "stop"
    ] * 2
    assert (await client.texts(), await user.balance()) == (
        [["Hi", "Reply 1.", "Tea?", "Once upon a time."]],
        before - 3,
    )


async def test_only_an_idempotency_key_repeats_a_reply(user, client):
    before, keyed = await user.balance(), {"extra_headers": {"Idempotency-Key": "k"}}
    first = await client.create("u Hi", **keyed)
    assert await client.ask("u Hi") == "Reply 2."
    again = await client.create("u Hi", **keyed)
    assert (again.id, again.choices, again.usage) == (first.id, first.choices, first.usage)
    assert await user.balance() == before - 2
