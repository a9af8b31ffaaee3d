"""Remote embedders through their real SDKs, changing embedders, and getting by without one."""

import asyncio

import pytest

from gieok_contracts.base import Service
from gieok_contracts.numbers import Numbers
from gieok_retriever.embedders.routes import check_route
from gieok_retriever.embedders.specs import open_embedder
from gieok_retriever.settings import EmbedderSettings
from gieok_runtime.server import create_app
from gieok_runtime.starting import CannotStart
from tests.retriever.chats import filler
from tests.retriever.harness import Tale, retriever_on
from tests.support.fake_model import DROP, Status, fake_model
from tests.support.services import eventually

KAYAK = "I bought a kayak."


@pytest.fixture
async def fake(deployment):
    await deployment.fetch(
        "DELETE FROM retriever.stories"
    )  # or each test's embedder would redo the last one's
    async with fake_model() as fake:
        yield fake


async def spaces(deployment, tale):
    rows = await deployment.fetch(
        "SELECT embedder, vector_dims(embedding) FROM retriever.vectors WHERE story_id = $1"
        " UNION SELECT embedder, vector_dims(embedding) FROM retriever.revisions WHERE story_id = $1",
        tale.ids["story_id"],
    )
    return [tuple(row) for row in rows]


@pytest.mark.parametrize(
    ("spec", "space"),
    [("gemini", ("gemini:gemini-embedding-2", 768)), ("openai:tiny", ("openai:tiny", 1536))],
)
async def test_a_remote_embedder_finds_what_shares_no_word_with_the_query(deployment, fake, spec, space):
    async with retriever_on(deployment, embedder=spec, **fake.settings) as retriever:
        tale = Tale(retriever)
        window = await tale.say(*filler("en", 20), "supercalifragilistic", "  ", *filler("en", 20))
        *_, memory = await tale.remember(window, *filler("en", 110), "supercalifragilistic")
        await tale.settle()
        assert await spaces(deployment, tale) == [space]
        assert (await tale.found("supercalifragilisticexpialidocious?"))[0] == 21
        assert memory in await tale.memories("Remember supercalifragilisticexpialidocious?")


@pytest.mark.parametrize("fault", [Status(429, f"Cannot take {KAYAK}"), DROP, [[1.0]] * 9, "silence"])
async def test_keywords_answer_while_the_embedder_fails_and_vectors_follow(
    deployment, fake, fault, monkeypatch
):
    monkeypatch.setattr("gieok_retriever.index.indexer.RETRY_SECONDS", 0)
    mended = asyncio.Event()

    async def embed(_call):
        if fault == "silence":
            await mended.wait()
        return None if mended.is_set() else fault

    fake.embed = embed
    async with retriever_on(
        deployment, embedder="openai:tiny", embedder_query_seconds=0.1, **fake.settings
    ) as retriever:
        tale = Tale(retriever)
        memory = await tale.remember(await tale.say(KAYAK, "Lovely."), "Sam has a kayak.")
        assert ((await tale.passed("Where is my kayak?"))[0], await tale.memories("my kayak?")) == (1, memory)
        assert (await tale.indexed(), (await retriever.status()).vectors_waiting) == (Numbers(), 3)
        if fault != "silence":

            async def error():
                return (await retriever.status()).embedder_error

            assert "kayak" not in await eventually(error)
        mended.set()
        await tale.settle()
        assert (await retriever.status()).vectors_waiting == 0


async def test_a_text_that_the_embedder_refuses_holds_up_no_other(deployment, fake):
    fake.embed = lambda call: Status(400, "No.") if "forbidden" in call.text else None
    async with retriever_on(deployment, embedder="openai:tiny", **fake.settings) as retriever:
        tale = Tale(retriever)
        await tale.remember(await tale.say(KAYAK, "A forbidden word.", "Lovely."), "It was forbidden.")
        await tale.settle()
        assert (await tale.found("forbidden"))[0] == 2
        rows = await deployment.fetch(
            "SELECT FROM retriever.vectors WHERE story_id = $1", tale.ids["story_id"]
        )
        assert len(rows) == 2


async def test_a_new_embedder_reindexes_in_the_background_and_never_mixes_spaces(deployment, fake):
    async with retriever_on(deployment) as retriever:
        tale = Tale(retriever)
        memory = await tale.remember(await tale.say(KAYAK, *filler("en", 59)), "Sam has a kayak.")
        await tale.settle()
    resume = asyncio.Event()

    async def stall_after_one_step(call):
        if len(call.text) > 100 and KAYAK not in call.text:
            await resume.wait()

    fake.embed = stall_after_one_step
    async with retriever_on(deployment, embedder="openai:tiny", **fake.settings) as tale.retriever:
        assert len(await eventually(tale.indexed)) < 60
        assert len(await spaces(deployment, tale)) == 2
        assert (await tale.retriever.status()).stories_to_reindex == 1
        assert ((await tale.found("my kayak?"))[0], await tale.memories("my kayak?")) == (1, memory)
        resume.set()
        await tale.settle()
        assert await spaces(deployment, tale) == [("openai:tiny", 1536)]
        assert (await tale.retriever.status()).stories_to_reindex == 0


async def test_a_purge_beats_a_vector_that_was_on_its_way(deployment, fake):
    resume = asyncio.Event()

    async def stall(_call):
        await resume.wait()

    fake.embed = stall
    async with retriever_on(deployment, embedder="openai:tiny", **fake.settings) as retriever:
        tale = Tale(retriever)
        await tale.say(KAYAK, "Lovely.")
        await eventually(lambda: fake.embeddings)
        await tale.purge(1)
        tale.retract(1)
        resume.set()
        await tale.settle()
        rows = await deployment.fetch(
            "SELECT number FROM retriever.vectors WHERE story_id = $1", tale.ids["story_id"]
        )
        assert [row["number"] for row in rows] == [2]


async def test_a_live_chat_is_indexed_before_the_rest_of_an_import(deployment, fake):
    async with retriever_on(deployment) as retriever:
        imported, chat = Tale(retriever), Tale(retriever)
        await imported.say(*filler("en", 3000))
        await chat.say(KAYAK)
        await chat.settle()
        assert await chat.found("kayak") == [1]
        assert len(await imported.indexed()) < 3000


@pytest.mark.parametrize(
    ("spec", "cause"), [("gemini", "GEMINI_API_KEY"), ("openai", "openai:ID"), ("bert", "not an embedder")]
)
async def test_an_embedder_that_cannot_work_stops_the_start(deployment, spec, cause):
    with pytest.raises(CannotStart, match=cause):
        create_app(Service.RETRIEVER, **deployment.settings, embedder=spec, gemini_api_key=None)


@pytest.mark.parametrize(("spec", "times"), [("openai:tiny", 1), ("gemini", 2)])
async def test_a_query_that_becomes_a_message_is_embedded_once_unless_the_two_differ(
    deployment, fake, spec, times
):
    calls = []
    fake.embed = lambda call: calls.append(call.text)
    async with retriever_on(deployment, embedder=spec, **fake.settings) as retriever:
        tale = Tale(retriever)
        await tale.recall(KAYAK)
        await tale.say(KAYAK, "Lovely.")
        await tale.settle()
        assert sum(KAYAK in text for text in calls) == times
        rows = await deployment.fetch(
            "SELECT FROM retriever.vectors WHERE story_id = $1", tale.ids["story_id"]
        )
        assert len(rows) == 2


async def test_a_vague_query_and_the_turn_before_go_to_a_remote_embedder_in_one_call(deployment, fake):
    calls = []
    fake.embed = lambda call: calls.append(call.text)
    async with retriever_on(deployment, embedder="openai:tiny", **fake.settings) as retriever:
        await Tale(retriever).recall("What was that?", context=[{"role": "user", "text": KAYAK}])
    assert [(KAYAK in text, "What was that?" in text) for text in calls] == [(True, True)]


@pytest.mark.parametrize("spec", ["gemini", "openai:fake"])
async def test_an_embedder_on_a_server_of_its_own_is_checked_with_one_text(fake, monkeypatch, spec):
    monkeypatch.setenv("GIEOK_KEY_EMBEDDER", "own-key")
    url = f"{fake.url}/v1" if spec.startswith("openai") else fake.url
    settings = EmbedderSettings(embedder_base_url=url, embedder_key_variable="GIEOK_KEY_EMBEDDER")
    embedder = open_embedder(spec, settings)
    check = check_route(embedder).fn
    [works] = (await check()).items
    fake.embed = lambda call: Status(401)
    [fails] = (await check()).items
    fake.embed = None
    assert len(await embedder.documents([KAYAK, "Two."])) == 2
    await embedder.close()
    assert (works.ok, fails.ok, fails.reason) == (True, False, "key")
