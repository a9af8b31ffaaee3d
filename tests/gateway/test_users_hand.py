"""What the user pins, corrects, adds or deletes is theirs from then on."""

import asyncio
import json

import pytest

from gieok_contracts.base import Service
from gieok_gateway.story.editor import StoryEditor
from tests.gateway.test_hand_edits import crash, give_up_unanswered_edits
from tests.imports import files
from tests.support.scribe import scribe, tagged
from tests.support.services import eventually

SAID = ("FACT cat=mochi #1", "FACT job=nurse #2", "FACT home=busan #3", "Hmm #4")


def faithful(call):
    """Its summaries tell the facts, and it never finds the same key twice."""
    answer = scribe(call)
    if "facts" not in answer:
        return {"summary": tagged(call, "summaries").replace("- ", "")}
    for fact in answer["facts"]:
        fact["key"] += f"_{len(call.text)}"
    return answer | {"summary": ". ".join([answer["summary"], *(each["text"] for each in answer["facts"])])}


async def path_of(chat, start):
    (block,) = (each for each in (await chat.settled())["blocks"] if each["text"].startswith(start))
    return f"{chat.path}/memory/blocks/{block['id']}"


async def state(chat):
    return sorted((each["text"], each["pinned"]) for each in await chat.blocks("fact"))


async def prompt(product, chat):
    await chat.say("What about my cat, my job and my home?")
    return product.prompt


@pytest.fixture
async def said(product, user, chat):
    """The ids of messages whose facts are corrected and pinned, deleted, and pinned. A note is added."""
    product.fake.structured = faithful
    ids = await chat.load(*SAID, turns=5)
    await user.patch(await path_of(chat, "cat"), {"text": "cat is nabi", "pinned": True})
    await user.delete(await path_of(chat, "job"))
    await user.patch(await path_of(chat, "home"), {"pinned": True})
    await user.post(f"{chat.path}/memory/blocks", {"kind": "fact", "text": "Likes tea"})
    await chat.settled()
    return ids


MINE = [("Likes tea", False), ("cat is nabi", True), ("home is busan", True)]


async def assert_mine(product, chat):
    text = await prompt(product, chat)
    assert [word for word in ("nabi", "busan", "mochi", "nurse") if word in text] == ["nabi", "busan"]


@pytest.mark.parametrize("index", [0, 1, 3])
async def test_a_typo_fix_undoes_nothing_before_or_after_a_repair_with_other_keys(product, chat, said, index):
    go_on = asyncio.Event()

    async def slow(call):
        await go_on.wait()
        return faithful(call)

    product.fake.structured = slow
    await chat.edit(said[index], f"Well, {SAID[index]}")
    await assert_mine(product, chat)
    go_on.set()
    assert await state(chat) == MINE
    await assert_mine(product, chat)


async def test_a_rewritten_detail_outlives_a_typo_fix_and_so_does_an_episode(product, user, chat):
    first, *_ = await chat.load("Helo #1", turns=55)
    for kind, index in (("episode", 0), ("detail", 0)):
        path = f"{chat.path}/memory/blocks/{(await chat.blocks(kind))[index]['id']}"
        await user.patch(path, {"text": f"My own {kind}", "pinned": True})
    await chat.edit(first, "Hello #1")
    await chat.load(turns=5)
    assert await chat.remembered("episode") == ["My own episode"]
    assert [each["text"] for each in await chat.blocks("detail")][:2] == ["My own detail", "They talked:"]
    text = await prompt(product, chat)
    assert text.index("My own detail") < text.index("My own episode") < text.index("They talked:")


async def test_a_deleted_fact_leaves_every_summary_at_once_and_they_are_redone_without_it(
    product, user, chat, monkeypatch
):
    product.fake.structured = faithful
    await chat.load(*SAID, turns=65)
    path, others = await path_of(chat, "job"), [await path_of(chat, each) for each in ("cat", "home")]
    assert "nurse" in (await chat.remembered("episode"))[0]
    go_on, calls = asyncio.Event(), len(product.fake.memory_calls)

    async def slow(call):
        await go_on.wait()
        return faithful(call)

    product.fake.structured = slow
    with (
        monkeypatch.context() as patched
    ):  # The writer makes a first attempt, which the gateway never stores.
        patched.setattr(StoryEditor, "retell", crash)
        await user.delete(path, status=503)
    await user.delete(path)
    await give_up_unanswered_edits(product)
    text = await prompt(product, chat)
    assert ("nurse" in text, "#4" in text, "nurse" in str(await chat.memory())) == (False, True, False)
    go_on.set()
    (episode,) = await chat.remembered("episode")
    assert ("nurse" in episode, "cat is mochi" in episode, "#2" in episode) == (False, True, True)
    assert [await path_of(chat, each) for each in ("cat", "home")] == others
    assert ["nurse" in call.lines[-1][1] for call in product.fake.memory_calls[calls:]] == [False, False]


async def test_a_korean_fact_is_struck_although_the_summary_words_it_otherwise(product, user, chat):
    def korean(call):
        if "호두" not in tagged(call, "chat"):
            return {"summary": "하은과 루나는 인사를 나눴다."}
        fact = {"key": "allergy", "text": "하은은 호두를 먹으면 목이 부어 숨을 못 쉰다."}
        return {"summary": "루나는 하은의 견과 알레르기를 알게 됐다.", "facts": [fact]}

    product.fake.structured = korean
    await chat.load("난 호두를 먹으면 목이 부어서 숨을 못 쉬어. 언니는 간호사야.", turns=5)
    await user.delete(await path_of(chat, "하은은"))
    assert await chat.remembered("detail") == ["하은과 루나는 인사를 나눴다."]
    text = await prompt(product, chat)
    assert ("호두" in text, "알레르기" in text, "언니는 간호사야" in text) == (False, False, True)


async def test_removing_a_message_lists_what_was_made_of_it_and_keeps_that_until_it_is_deleted(
    product, user, chat, said
):
    async def listed(**query):
        return [each["text"] for each in (await user.get(f"{chat.path}/memory/hand-made", **query))["items"]]

    assert await listed(message_id=said[3]) == []
    assert await listed(message_id=said[0], later=True) == ["home is busan"]
    assert sorted(await listed()) == ["cat is nabi", "home is busan"]
    async with product.without(Service.WRITER):
        (kept,) = (await chat.delete(said[2]))["hand_made"]
    assert (kept["text"], await state(chat)) == ("home is busan", MINE)
    await user.delete(f"{chat.path}/memory/blocks/{kept['id']}")
    revisions = "SELECT FROM gateway.revisions WHERE user_id = $1 AND body ~ 'busan|fact:home'"
    assert not await product.deployment.fetch(revisions, user.id)
    await assert_gone_but_cat(product, chat)


async def assert_gone_but_cat(product, chat):
    assert await state(chat) == MINE[:2]
    assert "mochi" not in await prompt(product, chat)


async def test_deleting_a_correction_does_not_bring_the_old_value_back(product, user, chat, said):
    await user.delete(await path_of(chat, "cat"))
    await chat.edit(said[3], "Hmm, well")
    assert await state(chat) == [MINE[0], MINE[2]]
    assert not {"mochi", "nabi"} & set((await prompt(product, chat)).split())


async def test_a_copy_of_the_models_text_lasts_only_while_it_is_pinned_or_its_message_does(
    product, user, chat
):
    said = await chat.load(
        "FACT cat=Qmochi", "FACT home=Qbusan", "FACT job=Qnurse", "FACT tea=Qmint", turns=5
    )
    cat, home, job, tea = [await path_of(chat, each) for each in ("cat", "home", "job", "tea")]
    for path, change in (
        *((each, {"pinned": True}) for each in (cat, home)),
        (cat, {"text": "cat is nabi"}),
        (home, {"pinned": False}),
        (job, {"importance": 7}),
    ):
        await user.patch(path, change)
    await user.delete(tea)
    await chat.edit(said[1], "FACT home=seoul")
    await chat.edit(said[3], "FACT tea=green")
    assert await chat.remembered() == ["cat is nabi", "home is seoul", "job is Qnurse", "tea is green"]
    other = await chat.another()
    assert [each["text"] for each in (await user.delete(chat.path))["hand_made"]] == ["cat is nabi"]
    assert await other.remembered() == ["cat is nabi"]
    for text in ("Qmochi", "Qbusan", "Qnurse"):
        await product.purged(text)


async def test_deleting_a_pin_that_outlived_its_message_takes_back_only_the_pin_in_every_heir(user, chat):
    await chat.load("FACT job=nurse", turns=5)
    pirate, busan, *_ = await chat.load("FACT job=pirate", "FACT home=busan", turns=5)
    paths = [await path_of(chat, each) for each in ("job", "home")]
    for path in paths:
        await user.patch(path, {"pinned": True})
    other = await chat.another()
    fork = await other.fork()
    await chat.delete(pirate)
    await chat.edit(busan, "FACT home=seoul")
    assert await chat.remembered() == ["home is busan", "job is pirate"]
    for path in paths:
        await user.delete(path)
    assert await chat.remembered() == await fork.remembered() == ["home is seoul", "job is nurse"]


async def test_neither_the_newest_reply_nor_a_redo_brings_a_deleted_fact_back(product, user, chat):
    async def redone():
        return not (await chat.settled())["provisional"]

    await chat.load("FACT job=nurse", turns=5)
    path, product.fake.structured = await path_of(chat, "job"), lambda _call: {"nonsense": 1}
    await chat.load("Still FACT job=nurse", turns=5)
    product.fake.reply = lambda _call: "FACT job=nurse"
    await chat.say("And?")
    assert not await redone()
    await user.delete(path)
    product.reset_model()
    await chat.say("Go on")
    await chat.load(turns=4)
    await eventually(redone)
    assert await chat.remembered() == []
    assert not any("nurse" in call.lines[-1][1] for call in product.fake.memory_calls)
    assert "nurse" not in product.prompt


async def test_an_import_leaves_the_pins_of_its_timeline_and_keeps_a_pinned_turning_points_level(
    product, user, chat
):
    point = {"key": "love", "text": "They confessed", "affinity_level": 5}
    product.fake.structured = lambda call: (
        scribe(call) | {"turning_points": [point] * ("confess" in call.lines[-1][1])}
    )
    await chat.load("FACT cat=mochi", "I confess", turns=5)
    await user.delete(await path_of(chat, "cat"))
    await user.patch(await path_of(chat, "They confessed"), {"pinned": True})
    other = await chat.another("fresh")
    await other.load("FACT cat=coco", turns=5)
    await user.patch(await path_of(other, "cat"), {"pinned": True})
    content = (await files.download(user, f"{chat.path}/export")).content
    await files.imported(chat, content, timeline_id=(await user.get(other.path))["timeline_id"])
    assert (await state(other), (await other.memory())["affinity"]["level"]) == ([("cat is coco", True)], 5)


async def test_a_fork_keeps_the_edits_that_concern_what_it_holds(product, chat, said):
    fork = await chat.fork(said[1])
    await fork.load(turns=5)
    await assert_gone_but_cat(product, fork)
    assert "nurse" not in product.prompt


async def test_an_edit_in_a_role_play_client_undoes_nothing(product, user, chat, said):
    sent = [{"role": each["role"], "content": each["text"]} for each in await chat.messages()]
    sent[1]["content"] = "I see, indeed."
    body = {"model": chat.character_id, "messages": [*sent, {"role": "user", "content": "Go on"}]}
    await user.post("/v1/chat/completions", body)
    assert "home is busan" in product.prompt
    fork_id = (await user.all("/v1/conversations"))[0]["id"]
    fork = type(chat)(user, fork_id, chat.character_id)
    await fork.load(turns=5)
    assert (fork_id != chat.id, await state(fork)) == (True, MINE)
    await assert_mine(product, fork)


async def test_export_and_import_undo_nothing(product, user, chat, said):
    await chat.load("#5", turns=5)
    await chat.load("#6", turns=5)
    await user.patch(await path_of(chat, "They talked: #5"), {"text": "A quiet day"})
    await user.delete(await path_of(chat, "They talked: #6"))
    await chat.load(turns=110)
    copy = await files.imported(chat, (await files.download(user, f"{chat.path}/export")).content)
    assert await state(copy) == MINE
    details = " ".join(await copy.remembered("detail"))
    assert [text in details for text in ("A quiet day", "#4", "#5", "#6")] == [True, True, False, False]
    await assert_mine(product, copy)


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [({"words": [-1]}, 422, "edits.0.words.0"), ({"messages": [[0, 10**9]]}, 413, "500,000 messages")],
)
async def test_edits_in_a_file_that_cannot_be_used_are_refused_with_the_cause(chat, fields, status, cause):
    header = {"chat_metadata": {"gieok": {"edits": [{"kind": "fact", "text": "x", **fields}]}}}
    content = "\n".join(map(json.dumps, [header, {"mes": "Hi"}])).encode()
    assert cause in (await files.import_chat(chat, content, status=status))["detail"]


async def test_editing_as_text_keeps_a_reworded_pin_and_pairs_no_strangers(user, chat):
    job, *_ = await chat.load("FACT job=nurse", "FACT cat=mochi", "PROMISE cafe=saturday", turns=5)
    cat, old_job = await path_of(chat, "cat"), await path_of(chat, "job")
    await user.patch(cat, {"pinned": True})
    read = await user.get(path := f"{chat.path}/memory/text", language="ko")
    assert ("# 약속\n- [기다리는 중 2027-01-09]" in read["text"], "# fact" in read["text"]) == (True, False)
    text = (
        read["text"]
        .replace("cat is mochi", "A tabby named Nabi")
        .replace("job is nurse", "mom is a nurse too")
    )
    await user.put(path, read | {"text": text.replace("기다리는 중", "늘 유효") + "Likes tea"})
    await chat.settled()
    read = await user.get(path)
    await user.put(path, read | {"text": read["text"] + "Likes rain"})
    await chat.delete(job)
    assert [text for text, pinned in await state(chat) if not pinned] == [
        "Likes rain",
        "Likes tea",
        "mom is a nurse too",
    ]
    assert (await path_of(chat, "A tabby"), (await user.get(cat))["pinned"]) == (cat, True)
    assert (await path_of(chat, "mom") != old_job, (await chat.blocks("promise"))[0]["status"]) == (
        True,
        "standing",
    )


async def test_null_clears_a_date_and_a_pin_that_cannot_fit_is_refused(user, chat):
    await chat.load("PROMISE cafe=saturday", turns=5)
    path = await path_of(chat, "cafe")
    assert (await user.patch(path, {"importance": 7}))["due"] == "2027-01-09"
    assert (await user.patch(path, {"due": None}))["due"] is None
    long = {"text": "가" * 6_500, "pinned": True}
    for refused in (
        await user.post(f"{chat.path}/memory/blocks", long | {"kind": "fact"}, status=422),
        await user.patch(path, long, status=422),
    ):
        assert (refused["code"], refused["required"] > refused["limit"]) == ("pin_too_large", True)
    fitting = await user.post(
        f"{chat.path}/memory/blocks", {"kind": "fact", "text": "가" * 1_400, "pinned": True}
    )
    assert fitting["in_prompt"]


async def test_a_cancelled_promise_stays_cancelled_when_a_repair_gives_it_another_key(product, chat):
    _, other, *_ = await chat.load("PROMISE lake=boat", "Hmm", turns=5)
    await chat.load("CANCELLED lake", turns=5)
    await chat.settled()
    product.fake.structured = lambda _: {
        "summary": "Hm",
        "promises": [{"key": "trip", "text": "A boat on the lake"}],
    }
    await chat.delete(other)
    assert [each["status"] for each in await chat.blocks("promise")] == ["cancelled"]
    assert "promise:lake (cancelled later" in product.fake.memory_calls[-1].text


@pytest.mark.parametrize("removed", ["message", "block"])
async def test_a_name_that_the_model_blends_into_a_new_entry_goes_with_its_source(
    product, user, chat, removed
):
    def blending(call):
        name = "Zorblax " * ("Zorblax" in tagged(call, "known"))
        if "tuna" not in tagged(call, "chat"):
            return scribe(call)
        return {
            "summary": f"They fed {name}well",
            "facts": [{"key": "food", "text": f"{name}the cat likes tuna"}],
        }

    product.fake.structured = blending
    said, *_ = await chat.load("FACT cat=Zorblax", turns=5)
    await chat.load("My cat likes tuna", turns=5)
    assert "Zorblax the cat likes tuna" in await chat.remembered()
    await (chat.delete(said) if removed == "message" else user.delete(await path_of(chat, "cat")))
    assert "Zorblax" not in await prompt(product, chat)
    assert await eventually(chat.remembered) == ["the cat likes tuna"]
    if removed == "block":
        await chat.delete(said)
    await product.purged("Zorblax")


async def test_notes_start_no_summary_and_a_correction_no_paid_one(product, user, chat):
    await product.admin.put("/v1/admin/prices/summary_own", {"amount": 20})
    await product.admin.put(
        "/v1/admin/summary-models/own", {"name": "Own", "spec": "openai:own", "price_reason": "summary_own"}
    )
    await chat.load("FACT cat=mochi", turns=5)
    path = await path_of(chat, "cat")
    await user.put("/v1/me/settings", {"summary_model": "own"})
    await chat.load("FEEL +5")
    await user.post(f"{chat.path}/memory/blocks", {"kind": "fact", "text": "Likes tea"})
    assert ((await chat.settled())["turns_until_summary"], len(product.fake.memory_calls)) == (4, 1)
    await user.patch(path, {"text": "cat is nabi"})
    assert (await chat.settled())["affinity"]["score"] == 1, "a window of one turn moves it by one"
    assert {call.model for call in product.fake.memory_calls} == {"fake"}


async def test_another_reply_after_a_memory_reset_says_why_there_is_none(user, chat):
    await chat.say("Hello")
    await user.delete(f"{chat.path}/memory")
    assert (await chat.regenerate(status=409))["code"] == "memory_was_reset"
