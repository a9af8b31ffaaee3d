"""A fake of each kind of server chats and writes memory, through the real SDKs."""

from functools import partial

import pytest

from tests.support.fake_model import dialects
from tests.support.scribe import markers, scribe, tagged

ENGLISH = "The rain kept on, and we sat by the stove until the last boat came in. "
KOREAN = "비가 계속 내렸고, 우리는 마지막 배가 들어올 때까지 난로 옆에 앉아 있었다. "


@pytest.fixture
async def serve(product, user, chat, offer):
    """Has a model of its own write the chat's replies and memory, on a fake with this dialect."""

    async def serve(dialect, **fields):
        dialect(product.fake)
        await user.put("/v1/me/settings", {"summary_model": await offer("summary", **fields)})
        return (await chat.choose(chat_model=await offer(**fields)))["chat_model"]

    return serve


@pytest.mark.parametrize(
    ("dialect", "fields"),
    [
        (dialects.deepseek, {}),
        (dialects.ignoring_the_format, {}),
        (dialects.claude_on_openrouter, {}),
        (dialects.without_any_format, {}),
        (dialects.reasoning_without_a_parser, {}),
        (lambda fake: None, {"spec": "gemini:fake"}),
        (lambda fake: None, {"spec": "vertex:fake"}),
    ],
)
async def test_a_server_chats_and_writes_memory(chat, serve, dialect, fields):
    await serve(dialect, **fields)
    await chat.load("FACT cat=mochi #1", turns=5)
    assert "tired" not in (await chat.say("Hi"))["reply"]["text"]
    assert await chat.remembered() == ["cat is mochi"]
    assert await chat.remembered("detail") == ["They talked: #1"]


@pytest.mark.parametrize(
    ("dialect", "context", "filler"),
    [
        (dialects.ollama, 4_096, ENGLISH * 50),
        (dialects.llama_cpp, 4_096, KOREAN * 12),
        (partial(dialects.naming_no_size, context=6_000), 6_000, ENGLISH * 50),
    ],
    ids=["ollama", "llama.cpp", "no size"],
)
async def test_a_small_context_holds_a_chat_of_long_messages(product, chat, serve, dialect, context, filler):
    count, model = product.fake.prompt_tokens, await serve(dialect)
    count = count if dialect is dialects.ollama else product.fake.prompt_tokens
    product.fake.reply = (lambda refuse: lambda call: (refuse and refuse(call)) or filler[:600])(
        product.fake.reply
    )
    for number in range(6):
        reply = (await chat.streamed(f"{filler} FACT thing{number}=kept #{number}"))[-1][1]["reply"]
        last = product.fake.replies[-1]
        assert count(last) < context
        assert last.system.startswith("You play one character")
        assert last.lines[-1][1].endswith(f"#{number}")
        assert (reply["text"], reply["interrupted"]) == (filler[:600], None)

    assert await chat.remembered() == [f"thing{number} is kept" for number in range(5)]
    assert markers(" ".join(await chat.remembered("detail"))) == [f"#{number}" for number in range(5)]
    assert len(product.fake.replies) <= 8
    [status] = [each["status"] for each in (await product.health())["models"] if each["id"] == model]
    assert (status["state"] == "cuts_prompts", status["last_error"]["reason"]) == (
        dialect is dialects.ollama,
        "context",
    )


async def test_a_message_that_no_prompt_can_hold_is_cut_in_its_middle_and_stored_whole(product, chat, serve):
    await serve(dialects.llama_cpp, context_tokens=4_096)
    text = f"Listen. {ENGLISH * 400}What do you think?"
    answer = await chat.say(text)
    assert (answer["message"]["text"], answer["reply"]["shortened"]) == (text, True)
    assert len(product.fake.replies) == 1
    assert "Listen." in product.prompt
    assert product.prompt.endswith("What do you think?")


async def test_a_bad_entry_costs_only_that_entry(product, chat):
    def sloppy(call):
        notes = scribe(call)
        bad = [{"key": "no_text"}, "a string", {"key": "odd", "text": "odd", "unknown_to": "the cat"}]
        loose = {"key": "dog", "text": "dog is bori", "importance": 6.5, "adds": None, "unknown_to": "None"}
        return notes | {"facts": [*bad, *notes["facts"], loose], "scene": "a cafe", "tags": None, "speech": 7}

    product.fake.structured = sloppy
    await chat.load("FACT cat=mochi", turns=6)
    assert await chat.remembered() == ["cat is mochi", "dog is bori"]
    assert [bool(tagged(call, "chat")) for call in product.fake.memory_calls] == [True]
