"""These tests need GIEOK_TEST_LLAMA_SERVER, the path of llama-server. GIEOK_TEST_GGUF names a model."""

import asyncio
import os
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from gieok_models.fitting import Fitting
from gieok_models.interface import Line, Prompt, TooLong
from gieok_models.local import KEY_VARIABLE, SLOT_TOKENS, fetch_model, server_command
from gieok_models.opening import open_model
from gieok_models.settings import ModelSettings
from gieok_models.shaping import LLAMA_REPETITIONS
from gieok_writer.revisions.context import MemoryContext
from gieok_writer.summaries.checks import sample_window
from gieok_writer.summaries.notes import WindowNotes, with_summary_limit
from gieok_writer.summaries.parts import next_part
from tests.models.asking import SECRET, Awkward, Summary, failure, reply
from tests.support.deployment import deployed
from tests.support.product import product_on

PROGRAM = os.environ.get("GIEOK_TEST_LLAMA_SERVER")
pytestmark = pytest.mark.skipif(not PROGRAM, reason="GIEOK_TEST_LLAMA_SERVER is not set")


@pytest.fixture(scope="module")
def gguf(tmp_path_factory):
    from tests.support.tiny_gguf import write_tiny_gguf

    target = tmp_path_factory.mktemp("llama") / "tiny.gguf"
    return fetch_model(os.environ.get("GIEOK_TEST_GGUF") or str(write_tiny_gguf(target)))


@asynccontextmanager
async def serving(gguf, *options):
    port = unused_port()
    command = [*server_command(Path(PROGRAM), gguf, port), *options]
    server = await asyncio.create_subprocess_exec(*command, env=os.environ | {KEY_VARIABLE: "secret"})
    try:
        async with asyncio.timeout(120), aiohttp.ClientSession(raise_for_status=True) as session:
            while True:
                assert server.returncode is None
                with suppress(aiohttp.ClientError):
                    async with session.get(f"http://127.0.0.1:{port}/health"):
                        break
                await asyncio.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        await server.wait()


@pytest.fixture(scope="module")
async def url(gguf):
    async with serving(gguf) as url:
        yield url


@pytest.fixture
async def model(url, request):
    key = getattr(request, "param", "secret")
    model = open_model("local", ModelSettings(local_model_url=url, local_model_key=key))
    yield model
    await model.close()


async def test_a_real_model_chats(model):
    lines = [Line("assistant", "Hello!"), Line("user", SECRET), Line("user", "Tell me a story about my cat.")]
    *pieces, finish = [piece async for piece in model.stream(Prompt("You are Hana.", lines, 24))]
    print("".join(pieces), finish)
    assert "".join(pieces).strip()
    assert len(pieces) <= finish.usage.output_tokens <= 24


async def test_a_real_model_summarizes_in_the_schema(model):
    lines = [Line("user", "Mina: My cat is called Mochi.\nHana: What a sweet name!")]
    answer, usage = await model.structured(Prompt("Summarize the chat as JSON.", lines, 900), Summary)
    print(repr(answer), usage)
    assert answer.text


@pytest.mark.parametrize("schema", [Summary, Awkward])
async def test_a_real_cut_off_is_recognized(model, schema):
    prompt = Prompt("Summarize the chat as JSON.", [Line("user", SECRET)], 5)
    assert (await failure(model.structured(prompt, schema))).cause == "truncated"


async def test_the_longest_bound_that_is_sent_makes_a_grammar(model):
    schema = with_summary_limit(WindowNotes, LLAMA_REPETITIONS - 1)
    assert (
        await failure(model.structured(Prompt("", [Line("user", SECRET)], 5), schema))
    ).cause == "truncated"


async def test_a_prompt_beyond_the_context_is_refused_clearly(model):
    assert "too long" in str(await failure(reply(model, Prompt("", [Line("user", "cat " * 30_000)], 5))))
    assert model.status.context_tokens <= SLOT_TOKENS  # A slot is no larger than the model was trained for.


async def test_a_real_model_goes_on_from_a_prefill(model):
    prompt = Prompt("", [Line("user", "Count to five.")], 8, {"temperature": 0}, prefill="One, two,")
    assert (await reply(model, prompt)).lower().startswith(" three")


@pytest.mark.parametrize("model", ["wrong"], indirect=True)
async def test_the_server_wants_its_key(model):
    assert "API key" in str(await failure(reply(model)))


def long_message(number):
    """Return about 1,500 English characters or, every third time, about 400 Korean ones."""
    if number % 3 == 2:
        return " ".join(
            f"{number}일째 {hour}시에는 비가 와서 난로 옆에서 차를 마셨어." for hour in range(1, 14)
        )
    hours = (
        f"On day {number}, at hour {hour}, I walked to the harbour and helped mend a net."
        for hour in range(20)
    )
    return f"{' '.join(hours)} What did you do?"


@pytest.fixture(scope="module")
async def small(gguf):
    """These settings lead to a server with a context of 4,096, which nothing tells Gieok."""
    async with serving(gguf, "--parallel", "1", "--ctx-size", "4096", "--cache-reuse", "64") as url:
        yield {"local_model_url": url, "local_model_key": "secret"}


async def test_a_context_of_4096_holds_thirty_long_turns(servers, small):
    """The fake writes the memory, which would take a CPU longer than the chat does."""
    gateway = small | {"model": "local", "reply_tokens": 32}
    async with deployed(servers) as deployment, product_on(deployment, gateway=gateway) as product:
        product.admin.http.timeout = 600
        await product.admin.put("/v1/admin/prices/chat_message", {"amount": 0})
        chat = await (await product.admin.new_user()).new_chat()
        for number in range(30):
            reply = (await chat.say(long_message(number)))["reply"]
            print(number, repr(reply["text"][:60]), flush=True)
            assert (bool(reply["text"].strip()), reply["interrupted"]) == (True, None)
        status = (await product.health())["models"][0]["status"]
        print(status, await product.admin.get("/v1/admin/usage"), sep="\n")
    assert (status["state"], status["context_tokens"]) == ("ok", 4_096)


async def test_a_context_of_4096_takes_each_part_of_a_long_window(small):
    model, window = open_model("local", ModelSettings(**small)), sample_window("en")
    rest = [each.model_copy(update={"text": long_message(each.number)}) for each in window.messages]
    fitting, read = Fitting(model, 16), []
    while rest:
        _, prompt, left = next_part(
            window.model_copy(update={"messages": rest}), MemoryContext(), [], fitting.room
        )
        # So short an answer is always cut off, and shows that the server has read the prompt.
        error = await failure(model.structured(replace(prompt, max_tokens=16), WindowNotes))
        if isinstance(error, TooLong):
            fitting.shrink(error)
        else:
            rest, read = left, [*read, error.cause]
    await model.close()
    assert (len(read) > 1, set(read), model.status.context_tokens) == (True, {"truncated"}, 4_096)
