"""A client's settings reach the model, and its prompt is made to fit."""

import pytest

from gieok_models.tokens import estimate_tokens
from tests.models.asking import pieces
from tests.support.fake_model import dialects

HI = {"role": "user", "content": "Hi"}
WORDS = "The rain kept on, and we sat by the stove. "


@pytest.fixture
def complete(user, chat):
    async def complete(*messages, via="", status=None, **fields):
        body = {"model": chat.character_id + (via and f"@{via}"), "messages": list(messages), **fields}
        return await user.post("/v1/chat/completions", body, status=status)

    return complete


async def test_sampling_and_a_prefill_are_passed_on(product, complete, offer):
    model = await offer(sampling={"temperature": 0.3, "top_k": 20})
    product.fake.reply = lambda call: " smiles."
    settings = {"temperature": 1.1, "min_p": 0.05, "seed": -1, "top_p": "high"}
    answer = await complete(HI, {"role": "assistant", "content": "She"}, via=model, **settings)
    [call] = product.fake.replies
    assert [call.body.get(name) for name in (*settings, "top_k")] == [1.1, 0.05, None, None, 20]
    assert (call.model, call.lines[-1]) == (model, ("assistant", "She"))
    assert (answer["chat_model"], answer["choices"][0]["message"]["content"]) == (model, " smiles.")
    assert (await complete(HI, via="nope", status=404))["error"]["code"] == "model_not_found"


async def test_one_gem_does_not_forward_a_huge_prompt(product, complete):
    await complete({"role": "system", "content": WORDS * 42_000}, HI)
    assert 30_000 < estimate_tokens(product.prompt) <= 40_000
    assert product.fake.replies[-1].lines[-1][1].endswith("Hi")


async def test_a_small_model_gets_the_rules_the_preset_and_the_newest_messages(product, complete, offer):
    dialects.llama_cpp(product.fake)
    past = [{"role": ("user", "assistant")[n % 2], "content": f"{WORDS * 20}#{n}."} for n in range(40)]
    await complete({"role": "system", "content": "PRESET"}, *past, HI, via=await offer())
    refused, fitted = product.fake.replies
    assert "#0." in refused.text
    assert [each in fitted.text for each in ("You play", "PRESET", "#39.", "#0.")] == [
        True,
        True,
        True,
        False,
    ]


async def test_a_thought_that_a_client_kept_does_not_come_back_into_the_story(
    product, user, chat, complete, offer
):
    model, thought = await offer(), "She seems tired."
    product.fake.reply = lambda call: pieces(thought, 0.05, "</think>Good evening, my dear friend.")
    body = {"model": f"{chat.character_id}@{model}", "messages": [HI], "stream": True}
    async with user.events("POST", "/v1/chat/completions", body) as source:
        deltas = [each.json()["choices"][0]["delta"] async for each in source.aiter_sse() if "{" in each.data]
    kept = "".join(each.get("content", "") for each in deltas)
    assert kept == f"{thought}</think>\n\nGood evening, my dear friend."
    await complete(HI, {"role": "assistant", "content": kept}, {"role": "user", "content": "Tea?"}, via=model)
    assert thought not in product.prompt
    assert not await product.tables_with(thought)


async def test_the_operator_can_switch_the_endpoint_off(product, user, chat, complete):
    await product.admin.put("/v1/admin/openai-endpoint", {"enabled": False})
    try:
        refusals = [await complete(HI, status=403), await user.get("/v1/models", status=403)]
        await chat.say("The page's own API goes on.")
    finally:
        await product.admin.put("/v1/admin/openai-endpoint", {"enabled": True})
    assert [each["error"]["code"] for each in refusals] == ["endpoint_off"] * 2
    await complete(HI)
