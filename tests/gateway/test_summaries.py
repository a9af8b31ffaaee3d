"""What memory-writer makes of a long chat, and of a bad model."""

import asyncio

import pytest

from gieok_contracts.base import Service
from gieok_models.tokens import estimate_tokens
from tests.support.fake_model import BLOCKED, CUT_OFF, Status
from tests.support.prompts import repeated_shares
from tests.support.scribe import markers, scribe, tagged
from tests.support.services import eventually


async def test_a_chat_of_1200_turns_has_every_level_and_follows_its_changes(product, user, chat):
    events = {
        3: "PROMISE cafe=saturday FACT home=busan",
        310: "KEPT cafe TURNING confession",
        720: "FACT home=seoul",
    }
    said = []
    for start in range(0, 1200, 100):
        said += await chat.load(
            *(events.get(n, f"#{n}" if n % 50 == 0 else "Hm") for n in range(start, start + 100))
        )
        if start == 0:
            assert [each["status"] for each in await chat.blocks("promise")] == ["pending"]
    blocks = (await chat.settled(120))["blocks"]
    kinds = [each["kind"] for each in blocks]
    assert [kinds.count(kind) for kind in ("detail", "episode", "arc")] == [240, 24, 2]
    assert len(product.fake.memory_calls) == 240 + 24 + 2
    assert [each["status"] for each in await chat.blocks("promise")] == ["kept"]
    assert await chat.remembered() == ["home is seoul"]
    chart = await user.get(f"{chat.path}/affinity")
    assert [mark["text"] for point in chart["points"] for mark in point["turning_points"]] == ["confession"]

    await chat.delete(said[720])
    await chat.say("Where do I live?")
    assert ("home is busan" in product.prompt, "seoul" in product.prompt) == (True, False)
    assert set(markers(product.prompt)) == {f"#{n}" for n in range(0, 1200, 50)}, (
        "children stand in for an arc"
    )
    top = [
        each["kind"] for each in (await chat.settled())["blocks"] if each["turns"] and not each["parent_id"]
    ]
    assert top == ["arc"] * 2 + ["episode"] * 3, (
        "one turn short of 500, the second arc takes one more episode"
    )


@pytest.mark.parametrize(
    "fault", [BLOCKED, CUT_OFF, "Sure! Here you go:", {"summary": " "}, {"facts": 7}, Status(500)]
)
async def test_a_window_that_the_model_fails_on_is_quoted_blocks_nothing_and_is_redone(product, chat, fault):
    product.fake.structured = lambda call: fault if "My cat" in call.text else scribe(call)
    await chat.load("My cat is called Mochi. FACT cat=mochi", turns=5)
    await chat.load("#2 FACT home=busan", turns=5)
    assert await chat.remembered() == ["home is busan", "하은: “My cat is called Mochi.”"]
    first, second = await chat.blocks("detail")
    assert ("“My cat is called Mochi.”" in first["text"], second["text"]) == (True, "They talked: #2")

    async def redone():
        return await chat.remembered() == ["cat is mochi", "home is busan"]

    product.reset_model()
    await eventually(redone)


async def test_windows_quoted_without_a_model_are_redone_once_there_is_one(product, chat):
    await product.stop(Service.WRITER)
    await product.start(Service.WRITER, model="none")
    try:
        await chat.load("내 고양이 이름은 모찌야. #1 FACT cat=모찌", turns=55)
        assert await chat.remembered() == ["하은: “내 고양이 이름은 모찌야.”"]
        assert (len(await chat.blocks("episode")), product.fake.memory_calls) == (1, [])
    finally:
        await product.stop(Service.WRITER)
        await product.start(Service.WRITER)

    async def redone():
        return (await chat.remembered("episode"), await chat.remembered()) == (
            ["Retold: #1"],
            ["cat is 모찌"],
        )

    await eventually(redone)


async def test_an_episode_is_made_again_once_its_quoted_window_is_redone(product, chat):
    product.fake.structured = lambda call: Status(500) if "#9" in tagged(call, "chat") else scribe(call)
    await chat.load("word " * 100 + "#9", turns=50)
    assert await chat.remembered("episode") == ["Retold:"]

    async def redone():
        return await chat.remembered("episode") == ["Retold: #9"]

    product.reset_model()
    await eventually(redone)


async def test_a_passing_fault_costs_no_context_and_a_repeat_no_date(product, chat):
    await chat.load("PROMISE cafe=saturday", turns=5)
    await chat.settled()
    answers = [{"summary": "Again", "promises": [{"key": "cafe", "text": "The cafe"}]}, Status(429)]
    product.fake.structured = lambda _call: answers.pop()
    await chat.load(turns=5)
    assert [(each["text"], each["due"]) for each in await chat.blocks("promise")] == [
        ("The cafe", "2027-01-09")
    ]
    assert "cafe is saturday" in product.fake.memory_calls[-1].text


async def test_a_known_fact_that_the_model_only_copied_does_not_outlive_its_message(product, chat):
    said, *_ = await chat.load("FACT cat=mochi", turns=5)
    await chat.settled()
    product.fake.structured = lambda _call: {
        "summary": "Hm",
        "facts": [{"key": "cat", "text": "cat is mochi"}],
    }
    await chat.load(turns=5)
    await chat.settled()
    product.reset_model()
    await chat.delete(said)
    assert await chat.remembered() == []


async def test_an_answer_that_is_out_of_bounds_is_brought_within_them(product, chat):
    product.fake.structured = lambda call: {
        "summary": "a \x00b\n" + "c" * 50_000,
        "facts": [{"key": "", "text": "x", "importance": 99}, {"key": "blank", "text": " "}],
        "promises": [{"key": "Promise:Café trip!", "text": "go", "due": "next week"}],
        "affinity_change": 1000,
    }
    await chat.load(turns=5)
    memory = await chat.settled()
    assert [(each["text"][:5], each["importance"], each["due"]) for each in memory["blocks"]] == [
        ("a b c", 5, None),
        ("x", 10, None),
        ("go", 5, None),
    ]
    assert (len(memory["blocks"][0]["text"]), memory["affinity"]["score"]) == (1_000, 5)


def unbounded(schema):
    """The texts and lists in which a model could run on."""
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), schema.get("items")]
    endless = schema.get("type") in ("string", "array") and not schema.keys() & {
        "maxLength",
        "maxItems",
        "enum",
    }
    return [schema] * endless + [found for each in inner if each for found in unbounded(each)]


@pytest.mark.parametrize(("turns", "rooms"), [(50, {1_000, 1_440}), (125, {1_000, 1_440})])
async def test_all_that_a_model_writes_has_an_end(product, chat, turns, rooms):
    await chat.load(turns=turns)
    await chat.settled()
    schemas = [call.schema for call in product.fake.memory_calls]
    assert [found for schema in schemas for found in unbounded(schema)] == []
    assert {schema["properties"]["summary"]["maxLength"] for schema in schemas} == rooms
    assert {schema["required"][0] for schema in schemas} == {"summary"}


async def test_the_model_reads_real_messages_in_the_users_time_and_language(product, user):
    await user.patch("/v1/me", {"time_zone": "Asia/Seoul"})
    chat = await user.new_chat(description="CARD TEXT")
    settings = {"guideline": "감정 위주로", "characters_per_turn": 100, "summary_interval": 6}
    await user.put(f"/v1/characters/{chat.character_id}/settings", settings)
    await chat.load("#1 FACT cat=mochi", turns=6)
    said = [
        {"role": role, "text": "내일 만나자", "at": "2027-01-04T16:30:00Z"}
        for role in ("user", "assistant") * 6
    ]
    await user.post(f"{chat.path}/history", {"messages": said})
    await chat.settled()
    english, korean = product.fake.memory_calls
    assert ("about 600 characters" in english.text, "about 200 characters" in korean.text) == (True, True)
    assert tagged(korean, "chat").startswith("[2027-01-05 Tue 01:30] 하은 (user): 내일 만나자")
    assert ("기록자" in korean.system, "기록자" in english.system) == (True, False)
    assert [tagged(korean, tag) for tag in ("guideline", "keys", "previous")] == [
        "감정 위주로",
        "fact:cat",
        "They talked: #1",
    ]
    assert "CARD TEXT" not in english.text + korean.text


async def test_long_imports_use_larger_windows_and_leave_room_for_a_live_chat(product, user):
    go_on = asyncio.Event()

    async def slow_on_imports(call):
        if "#7" not in call.text:
            await go_on.wait()
        return scribe(call)

    product.fake.structured = slow_on_imports
    imports = [await user.new_chat() for _ in range(17)]
    for each in imports:
        await user.post(f"{each.path}/history", {"messages": [{"role": "user", "text": "Hm"}] * 126})
    live = await (await product.admin.new_user()).new_chat()
    await live.load("#7", turns=5)

    async def summarized():
        return (await live.memory())["blocks"]

    assert (await eventually(summarized))[0]["text"] == "They talked: #7"
    go_on.set()
    for each in imports:
        assert [block["turns"] for block in await each.blocks("detail")] == [25] * 5


async def test_the_prompt_holds_the_hundred_most_important_facts_within_its_budget(product, user, chat):
    for start in range(0, 150, 50):
        await chat.load(
            " ".join(f"FACT k{n}=v{n}!{3 if n % 3 else 2}" for n in range(start, start + 50)), turns=5
        )
    await chat.load(turns=15)
    facts = await chat.blocks("fact")
    assert (len(facts), {each["importance"] for each in facts if each["in_prompt"]}) == (150, {3})
    await user.patch(f"{chat.path}/memory/blocks/{facts[0]['id']}", {"pinned": True})
    await chat.say("k3 is what?")
    memory = product.fake.replies[-1].system.partition("# Your memory\n")[2]
    assert (memory.count(" is v"), facts[0]["text"] in memory, estimate_tokens(memory) < 4_000) == (
        100,
        True,
        True,
    )
    assert "k3 is v3" in product.fake.replies[-1].lines[-1][1], "the rest can still be recalled"


async def test_most_of_a_prompt_is_the_start_of_the_one_before(product, chat):
    await chat.load(turns=60)
    for n in range(20):
        await chat.settled()
        await chat.say(f"Today I saw bird number {n} by the river, and I wondered where it was going.")
    prompts = [call.text for call in product.fake.replies]
    shares = list(repeated_shares(prompts))
    assert sum(shares) / len(shares) > 0.6


@pytest.fixture
async def paid_chat(product, user, chat):
    await product.admin.put("/v1/admin/prices/summary_big", {"amount": 20})
    offer = {"name": "Big", "spec": "openai:big", "price_reason": "summary_big"}
    await product.admin.put("/v1/admin/summary-models/big", offer)
    assert {"id": "big", "name": "Big", "gems_per_1000_tokens": 20} in await user.all("/v1/summary-models")
    await user.put("/v1/me/settings", {"summary_model": "big"})
    return chat


async def test_a_paid_model_is_charged_by_tokens_and_a_repair_is_not(product, user, paid_chat):
    before = await user.balance()
    first, *_ = await paid_chat.load(turns=5)
    await paid_chat.settled()
    await paid_chat.delete(first)
    await paid_chat.settled()
    tokens = await product.deployment.fetch(
        "SELECT input_tokens + output_tokens FROM writer.model_calls WHERE user_id = $1 ORDER BY at", user.id
    )
    assert [call.model for call in product.fake.memory_calls] == ["big", "big"]
    assert before - await user.balance() == 20 * -(-tokens[0][0] // 1000) > 0


async def test_the_free_model_stands_in_when_gems_run_short(product, user, paid_chat):
    await product.admin.put("/v1/admin/prices/summary_big", {"amount": 10**6})
    before = await user.balance()
    await paid_chat.load("FACT cat=mochi", turns=5)
    assert await paid_chat.remembered() == ["cat is mochi"]
    assert ([call.model for call in product.fake.memory_calls], await user.balance()) == (["fake"], before)


async def test_a_paid_summary_that_is_discarded_is_not_charged(product, user, paid_chat):
    go_on, before = asyncio.Event(), await user.balance()

    async def slow(call):
        await go_on.wait()
        return scribe(call)

    product.fake.structured = slow
    await paid_chat.load("to be discarded", turns=5)
    await eventually(lambda: product.fake.memory_calls)
    await user.post(f"{paid_chat.path}/reset")
    go_on.set()
    await product.purged("to be discarded")
    assert await user.balance() == before


async def test_on_a_quiet_server_a_window_that_waits_out_an_outage_is_tried_now_and_then(product, user, chat):
    product.fake.structured = lambda call: Status(429)
    await chat.load("FACT cat=mochi", turns=6)
    await chat.settled()
    async with product.without(Service.WRITER):
        for long_after in (
            "UPDATE writer.jobs SET redo_at = now() + '1 hour', outage_at = now() WHERE user_id = $1",
            "UPDATE writer.timelines SET due_at = now() + interval '1 hour' WHERE user_id = $1",
        ):
            await product.deployment.fetch(long_after, user.id)
        product.reset_model()
    assert await eventually(chat.remembered) == ["cat is mochi"]
