"""The user's control over memory."""

import asyncio
from datetime import timedelta

import pytest

from gieok_contracts.base import Service
from gieok_gateway.story.editor import StoryEditor
from gieok_gateway.story.timelines import cancel_unanswered_edits
from gieok_runtime.problems import Unavailable
from tests.support.fake_model import Status
from tests.support.scribe import scribe, tagged
from tests.support.services import eventually


async def block_path(chat, kind="fact", index=0):
    return f"{chat.path}/memory/blocks/{(await chat.blocks(kind))[index]['id']}"


async def crash(*_):
    raise Unavailable("stopped", "The gateway stopped.")


async def give_up_unanswered_edits(product):
    runtime = product.services[Service.GATEWAY].runtime
    await cancel_unanswered_edits(runtime.database, runtime.outbox, timedelta(0))


async def test_an_edit_is_in_the_next_prompt_and_mutes_the_scene_that_would_contradict_it(
    product, user, chat
):
    said, *_ = await chat.load("My cat is called Mochi. FACT cat=mochi", turns=30)
    block = await user.patch(await block_path(chat), {"text": "The cat is called Nabi"})
    assert ([each["text"] for each in block["history"]], block["sources"][0]["id"]) == (
        ["cat is mochi", "The cat is called Nabi"],
        said,
    )
    await chat.say("What is my cat called?")
    assert ("Nabi" in product.prompt, "mochi" in product.prompt.lower()) == (True, False)


async def test_later_conversation_updates_an_edit_but_not_a_pin(user, chat):
    await chat.load("FACT cat=mochi FACT home=busan", turns=5)
    cat, home = [await block_path(chat, index=index) for index in (0, 1)]
    await user.patch(cat, {"text": "cat is nabi"})
    await asyncio.gather(user.patch(home, {"text": "home is jeju"}), user.patch(home, {"pinned": True}))
    await chat.load("FACT cat=coco FACT home=seoul", turns=5)
    assert await chat.remembered() == ["cat is coco", "home is jeju"], "two edits at once both count"


@pytest.mark.parametrize("change", [{"text": "cat is mochi", "importance": 9}, {"pinned": True}])
async def test_an_edit_outranks_what_was_said_before_it(product, user, chat, change):
    await chat.load("FACT cat=mochi", turns=5)
    path, go_on, answer = await block_path(chat), asyncio.Event(), product.fake.structured

    async def slow(call):
        await go_on.wait()
        return answer(call)

    product.fake.structured = slow
    await chat.load("FACT cat=coco", turns=5)
    await user.patch(path, change)
    go_on.set()
    assert await chat.remembered() == ["cat is mochi"]


async def test_an_edit_outranks_turns_that_wait_for_their_window(user, chat):
    await chat.load("FACT cat=mochi", turns=5)
    await chat.load("FACT cat=coco")
    await user.patch(await block_path(chat), {"text": "cat is nabi"})
    await chat.load(turns=5)
    assert await chat.remembered() == ["cat is nabi"]


async def test_a_deleted_block_stays_deleted_through_a_repair_and_an_added_one_through_a_rewind(user, chat):
    first, other, *_ = await chat.load("FACT cat=mochi", "Hmm", turns=5)
    await user.delete(await block_path(chat))
    added = [
        await user.post(f"{chat.path}/memory/blocks", {"kind": "fact", "text": "Likes tea"}, key="k")
        for _ in "12"
    ]
    await chat.delete(other)
    await chat.rewind(first)
    assert (await chat.remembered(), added[0]["id"]) == (["Likes tea"], added[1]["id"])


async def test_an_edit_without_the_writer_or_cut_off_by_a_crash_changes_nothing(
    product, user, chat, monkeypatch
):
    async def has_two_details():
        return sum(each["kind"] == "detail" for each in (await chat.memory())["blocks"]) == 2

    await chat.load("FACT cat=mochi", turns=5)
    path = await block_path(chat)
    await chat.load("Mochi is my cat")
    async with product.without(Service.WRITER):
        await user.patch(path, {"text": "cat is nabi"}, status=503)
    monkeypatch.setattr(StoryEditor, "retell", crash)
    await user.delete(path, status=503)
    await chat.load(turns=4)
    await eventually(has_two_details)
    await give_up_unanswered_edits(product)
    assert await chat.remembered() == ["cat is mochi"]
    assert "Mochi is my cat" in tagged(product.fake.memory_calls[-1], "chat")


async def test_an_edited_detail_replaces_the_episode_that_retold_it(product, user, chat):
    await chat.load("#1", turns=65)
    assert await chat.remembered("episode") == ["Retold: #1"]
    await user.patch(await block_path(chat, "detail"), {"text": "It was #2"})
    await chat.say("Well?")
    assert ("#1" in product.prompt, "It was #2" in product.prompt) == (False, True)
    await chat.load(turns=4)
    assert await chat.remembered("episode") == ["Retold: #2"]


async def test_a_deleted_episode_takes_its_details_along(user, chat):
    await chat.load("#1", turns=55)
    await user.delete(await block_path(chat, "episode"))
    await chat.load(turns=5)
    assert [(each["kind"], each["text"]) for each in (await chat.settled())["blocks"]] == [
        ("detail", "They talked:")
    ] * 2


async def test_the_whole_memory_is_edited_as_one_text(user, chat):
    await chat.load("FACT cat=mochi FACT home=busan PROMISE cafe=saturday PROFILE job=nurse", turns=5)
    before = {each["text"]: each["id"] for each in (await chat.settled())["blocks"]}
    read = await user.get(path := f"{chat.path}/memory/text")
    text = (
        read["text"]
        .replace("cat is mochi", "cat is mochi, aged 3")
        .replace("- home is busan", "* Likes 녹차")
    )
    text = "\ufeff" + text.replace("[pending", "[Kept").replace("\n", " \r\n\r\n")
    await user.put(path, {"text": text, "version": read["version"]})
    after = {each["text"]: each for each in (await chat.settled())["blocks"]}
    assert set(after) == {
        "cat is mochi, aged 3",
        "Likes 녹차",
        "cafe is saturday",
        "job is nurse",
        "They talked:",
    }
    assert after["cat is mochi, aged 3"]["id"] == before["cat is mochi"]
    assert (after["cafe is saturday"]["status"], after["job is nurse"]["by_hand"]) == ("kept", False)
    assert (await user.put(path, read, status=409))["code"] == "memory_changed"
    written = await user.get(path)
    assert await user.put(path, written) == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("likes tea", "Line 1: put it"),
        ("# fact\n\n# fcat", "Line 3: a heading"),
        ("# promise\n[kept 9/1] x", "Line 2: due"),
    ],
)
async def test_a_text_that_cannot_be_read_names_its_line(user, chat, text, cause):
    read = await user.get(path := f"{chat.path}/memory/text")
    assert (await user.put(path, {**read, "text": text}, status=422))["detail"].startswith(cause)


async def test_deletions_and_pins_outlast_the_loss_of_their_windows_first_message(user, chat):
    first, *_ = await chat.load("Hello", "#7 TURNING kiss TURNING quarrel", turns=5)
    await user.delete(await block_path(chat, "detail"))
    await user.delete(await block_path(chat, "turning_point"))
    await user.patch(await block_path(chat, "turning_point"), {"pinned": True})
    await chat.delete(first)
    assert [(each["text"], each["pinned"]) for each in (await chat.settled())["blocks"]] == [
        ("quarrel", True)
    ]


async def test_the_key_of_a_deleted_block_goes_to_no_model_and_is_purged_with_its_message(
    product, user, chat
):
    said, *_ = await chat.load("FACT rare_illness=yes", turns=5)
    await user.delete(await block_path(chat))
    await chat.load(turns=5)
    await chat.settled()
    assert ["illness" in call.lines[-1][1] for call in product.fake.memory_calls] == [True, False, False]
    await chat.delete(said)
    await product.purged("rare_illness")


async def test_an_edit_outlasts_a_deleted_repeat_and_a_repair_that_the_model_fails_at_first(
    product, user, chat
):
    _, other, *_ = await chat.load("FACT cat=mochi", "Hmm", turns=5)
    repeat, *_ = await chat.load("FACT cat=mochi", turns=5)
    await user.patch(await block_path(chat), {"text": "cat is Sir Mochi"})
    await chat.delete(repeat)
    assert await chat.remembered() == ["cat is Sir Mochi"]
    product.fake.structured = lambda _call: Status(500)
    await chat.delete(other)
    await chat.settled()
    product.reset_model()
    assert await eventually(chat.remembered) == ["cat is Sir Mochi"]


async def test_an_episode_in_flight_does_not_retell_a_detail_that_is_deleted(product, user, chat):
    await chat.load("#42", turns=45)
    path, asked, go_on = await block_path(chat, "detail"), asyncio.Event(), asyncio.Event()

    async def slow_on_episodes(call):
        if tagged(call, "summaries"):
            asked.set()
            await go_on.wait()
        return scribe(call)

    product.fake.structured = slow_on_episodes
    await chat.load(turns=5)
    await asked.wait()
    await user.delete(path)
    go_on.set()
    await chat.load("#43", turns=5)
    assert await chat.remembered("episode") == ["Retold: #43"]


async def test_the_next_window_knows_an_added_block(product, user, chat):
    await chat.say("Hello")
    await user.post(f"{chat.path}/memory/blocks", {"kind": "promise", "text": "Go to the aquarium"})
    await chat.load(turns=5)
    await chat.settled()
    assert "Go to the aquarium" in tagged(product.fake.memory_calls[-1], "known")


async def test_an_edit_mutes_only_the_messages_that_state_the_old_value(user, chat):
    skiing, said, *_ = await chat.load("I broke my wrist skiing", "FACT cat=mochi", turns=5)
    repeat, *_ = await chat.load("FACT cat=mochi", turns=5)
    await user.patch(await block_path(chat), {"text": "cat is nabi"})
    await chat.settled()
    assert (await chat.recall("my wrist"))["messages"][0]["id"] == skiing
    assert {each["id"] for each in (await chat.recall("cat mochi"))["messages"]} & {said, repeat} == set()


async def test_an_episode_that_is_made_again_keeps_its_date(user, chat):
    old = [{"role": role, "text": "Hm", "at": "2020-03-01T10:00:00Z"} for role in ("user", "assistant") * 50]
    await user.post(f"{chat.path}/history", {"messages": old})
    await user.patch(await block_path(chat, "detail"), {"text": "Edited"})
    await chat.load(turns=5)
    assert [each["at"] for each in await chat.blocks("episode")] == ["2020-03-01T10:00:00Z"]
