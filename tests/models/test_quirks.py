"""These tests cover what only one provider, or one kind of server, does."""

import pytest
from google import genai
from google.genai import types
from openai import AsyncOpenAI

from gieok_models.interface import Finish, Usage
from tests.models.asking import PROMPT, SECRET, answering, failure, reply, summary
from tests.support.fake_model import Status, embedding

openai_only = pytest.mark.parametrize("spec", ["openai:fake"])
gemini_only = pytest.mark.parametrize("spec", ["gemini"])
HI = 'data: {"choices": [{"delta": {"content": "Hi"}}]}\n\n'


@openai_only
async def test_memory_calls_ask_for_a_strict_schema_and_replies_never_do(fake, model):
    await reply(model)
    await summary(model)
    assert "response_format" not in fake.calls[0].body
    wanted = fake.calls[1].body["response_format"]
    assert (wanted["type"], wanted["json_schema"]["strict"]) == ("json_schema", True)


@openai_only
@pytest.mark.parametrize(
    ("field", "complaint"),
    [
        ("max_tokens", "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
        ("stream_options", "Extra inputs are not permitted: stream_options"),
    ],
)
async def test_a_field_that_the_server_refuses_is_not_sent_again(fake, model, field, complaint):
    fake.reply = lambda call: Status(400, complaint) if field in call.body else "Hi."
    assert [await reply(model), await reply(model)] == ["Hi.", "Hi."]
    assert [call.max_tokens for call in fake.calls] == [200] * 3


@pytest.mark.parametrize("spec", ["local"])
async def test_a_local_server_gets_neither_openais_key_nor_a_proxy(fake, connect, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-openai-alone")
    monkeypatch.setenv("no_proxy", "")
    async with answering("A proxy.") as proxy:
        monkeypatch.setenv("http_proxy", proxy["openai_base_url"])
        await reply(connect(local_model_key=None))
    assert fake.calls[0].key == "none"


@openai_only
async def test_a_stream_may_end_with_done_alone(connect):
    async with answering(f": keep-alive\r\n\r\n{HI}data: [DONE]\n\n") as server:
        assert await reply(connect(**server)) == "Hi"


@pytest.mark.parametrize(
    ("spec", "body", "cause"),
    [
        ("openai:fake", HI, "unavailable"),
        ("openai:fake", HI + 'data: {"choices": [{"finish_reason": "error"}]}\n\n', "unavailable"),
        ("openai:fake", 'data: {"choices": [{"delta": {"refusal": "No."}}]}\n\ndata: [DONE]\n\n', "blocked"),
        ("openai:fake", f'data: {{"choices": "{SECRET}"}}\n\n', "malformed"),
        ("gemini", 'data: {"candidates": [{"content": {"parts": [{"text": "Hi"}]}}]}\n\n', "unavailable"),
        ("gemini", 'data: {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}\n\n', "blocked"),
        ("gemini", 'data: {"candidates": 7}\n\n', "malformed"),
    ],
)
async def test_a_stream_that_does_not_end_well_is_an_error(connect, body, cause):
    async with answering(body) as server:
        assert (await failure(reply(connect(**server)))).cause == cause


@pytest.mark.parametrize("spec", ["gemini", "openai:fake"])
@pytest.mark.parametrize("ask", [reply, summary])
async def test_a_url_that_leads_to_a_web_page_is_named_as_the_fault(connect, ask):
    async with answering(f"<html>{SECRET}</html>", "text/html") as server:
        assert "URL" in str(await failure(ask(connect(**server))))


@gemini_only
async def test_gemini_is_not_billed_for_continuations(fake, connect):
    part = '"content": {"parts": [{"text": "Hi"}]}'
    more = '"finishReason": "CONTINUATION", "continuationToken": "YQ=="'
    body = f'data: {{"candidates": [{{{part}, {more}}}]}}\n\n'
    async with answering(body) as server:
        assert await reply(connect(**server, model_answer_seconds=5)) == "Hi"


@gemini_only
async def test_geminis_thinking_tokens_are_counted_but_do_not_cut_a_reply_off(connect):
    candidate = '{"content": {"parts": [{"text": "Hi"}]}, "finishReason": "STOP"}'
    usage = '{"promptTokenCount": 7, "candidatesTokenCount": 1, "thoughtsTokenCount": 900}'
    async with answering(f'data: {{"candidates": [{candidate}], "usageMetadata": {usage}}}\n\n') as server:
        items = [each async for each in connect(**server).stream(PROMPT)]
    assert items == ["Hi", Finish("stop", Usage(7, 901))]


@gemini_only
async def test_a_gemini_model_without_thinking_levels_is_asked_without(fake, model):
    refusal = Status(400, "Thinking level is not supported for this model.")
    fake.reply = lambda call: refusal if "thinkingConfig" in call.body["generationConfig"] else "Hi."
    assert [await reply(model), await reply(model)] == ["Hi.", "Hi."]
    assert len(fake.calls) == 3


async def test_the_fake_embeds_as_both_providers_do(fake):
    texts = ["고양이 모찌", "a red bicycle"]
    expected = [embedding(text, 64) for text in texts]
    async with AsyncOpenAI(api_key="key", base_url=f"{fake.url}/v1") as client:
        answer = await client.embeddings.create(model="fake", input=texts, dimensions=64)
    assert [item.embedding for item in answer.data] == expected

    gemini = genai.Client(api_key="key", http_options={"base_url": fake.url})
    contents = [types.Content(parts=[types.Part(text=text)]) for text in texts]
    async with gemini.aio as client:
        embed, name = client.models.embed_content, "gemini-embedding-2"
        apart = await embed(model=name, contents=contents, config={"output_dimensionality": 64})
        together = await embed(model=name, contents=texts)
    assert [item.values for item in apart.embeddings] == expected
    assert [len(item.values) for item in together.embeddings] == [3072]
