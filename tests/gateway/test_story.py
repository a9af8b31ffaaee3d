"""Memory follows every edit, swipe, rewind and fork."""

import asyncio
import secrets

import pytest

from gieok_contracts.base import Service
from tests.support.scribe import markers


@pytest.fixture
def secret():
    return f"secret{secrets.token_hex(4)}"


async def next_prompt(product, chat, text="And now?"):
    await chat.say(text)
    return product.prompt


async def test_five_turns_across_conversations_make_one_summary_in_one_call(product, chat):
    for n in range(3):
        await chat.say(f"#{n} FACT cat=mochi")
    second = await chat.another()
    assert "#0" in await next_prompt(product, second, "#3")
    await second.say("#4")
    assert ((await second.settled())["turns_until_summary"], product.fake.memory_calls) == (0, [])
    await second.say("#5")
    assert await chat.remembered("detail") == ["They talked: #0 #1 #2 #3 #4"]
    assert (await chat.remembered(), len(product.fake.memory_calls)) == (["cat is mochi"], 1)


async def test_a_fresh_conversation_knows_nothing_and_the_next_one_continues_it(product, chat):
    await chat.load("FACT cat=mochi", turns=5)
    await chat.settled()
    fresh = await chat.another("fresh")
    assert "mochi" not in await next_prompt(product, fresh, "FACT dog=bori")
    prompt = await next_prompt(product, await chat.another())
    assert ("bori" in prompt, "mochi" in prompt) == (True, False)


async def test_a_deleted_change_gives_the_old_value_back_at_once_with_the_writer_down(product, chat, secret):
    await chat.load("FACT home=busan", turns=5)
    moved, *_ = await chat.load(f"FACT home={secret}", "FACT cat=mochi", turns=30)
    assert await chat.remembered() == ["cat is mochi", f"home is {secret}"]
    async with product.without(Service.WRITER):
        await chat.delete(moved)
        prompt = await next_prompt(product, chat, "Where is my home?")
        assert ("home is busan" in prompt, secret in prompt) == (True, False)
        assert "FACT cat=mochi" in prompt, "the window's other messages stand in for its summary"
    assert await chat.remembered() == ["cat is mochi", "home is busan"]
    await product.purged(secret)


async def test_an_edit_is_remembered_in_its_place_and_the_old_text_is_purged(product, chat, secret):
    first, *_ = await chat.load(f"FACT cat={secret}", "FACT home=busan", turns=5)
    await chat.load("FACT home=seoul", turns=5)
    await chat.settled()
    assert (await chat.edit(first, "FACT cat=nabi"))["id"] == first
    assert await chat.remembered() == ["cat is nabi", "home is seoul"]
    assert (await chat.recall("FACT cat=nabi"))["messages"][0]["id"] == first
    await product.purged(secret)


async def test_only_the_chosen_variant_is_ever_learned(product, user, chat):
    replies = iter(["FACT pet=cat", "FACT pet=dog", "FACT pet=owl"])
    product.fake.reply = lambda call: next(replies, "Well.")
    reply = (await chat.say("What is your pet?"))["reply"]
    await chat.regenerate()
    assert "pet=cat" not in product.prompt
    third = (await chat.regenerate())["reply"]
    assert (third["id"], third["variant_index"], third["variant_count"]) == (reply["id"], 2, 3)
    path = f"{chat.path}/messages/{reply['id']}"
    await user.put(f"{path}/variant", {"index": 3}, status=404)
    await user.put(f"{path}/variant", {"index": 1})
    await chat.load(turns=4)
    assert await chat.remembered() == ["pet is dog"]
    assert not any(
        "cat" in call.lines[-1][1] or "owl" in call.lines[-1][1] for call in product.fake.memory_calls
    )
    await user.put(f"{path}/variant", {"index": 0})
    assert await chat.remembered() == ["pet is cat"]
    assert [each["text"][-3:] for each in await user.all(f"{path}/variants")] == ["cat", "dog", "owl"]


async def test_another_try_at_a_summarized_reply_is_not_prompted_with_it(product, user, chat):
    await chat.load("#1", turns=4)
    said = [{"role": "user", "text": "Your pet?"}, {"role": "assistant", "text": "FACT pet=cat"}]
    await user.post(f"{chat.path}/history", {"messages": said})
    assert await chat.remembered() == ["pet is cat"]
    product.fake.reply = lambda call: "FACT pet=dog"
    await chat.regenerate()
    assert ("pet is cat" in product.prompt, "pet=cat" in product.prompt, "#1" in product.prompt) == (
        False,
        False,
        True,
    )
    assert await chat.remembered() == ["pet is dog"]


async def test_a_rewind_restores_promises_and_affinity_and_spares_other_conversations(product, user, chat):
    await chat.load("PROMISE cafe=saturday FEEL +4", turns=5)
    kept_until = (await chat.messages())[-1]["id"]
    await chat.load("KEPT cafe FEEL +5", turns=5)
    await (await chat.another()).load("FACT cat=mochi FEEL +1", turns=5)
    (promise,) = await chat.blocks("promise")
    assert (promise["status"], promise["due"], (await chat.memory())["affinity"]["score"]) == (
        "kept",
        "2027-01-09",
        10,
    )
    assert [each["affinity"]["score"] for each in await chat.messages()][8:] == [0] + [4] * 10 + [9]
    await chat.rewind(kept_until)
    memory = await chat.memory()
    assert {(each["text"], each["status"]) for each in memory["blocks"] if each["kind"] != "detail"} == {
        ("cafe is saturday", "pending"),
        ("cat is mochi", None),
    }
    assert memory["affinity"]["score"] == 5


async def test_a_rewind_to_the_users_message_can_be_answered_again(chat):
    asked, _ = await chat.load("Well?", "Never mind")
    await chat.rewind(asked)
    answer = await chat.regenerate()
    assert [each["id"] for each in await chat.messages()] == [answer["message"]["id"], answer["reply"]["id"]]


async def test_a_priced_rewind_is_charged_once_and_only_if_it_happens(product, user, chat):
    first, _ = await chat.load("one", "two")
    await product.admin.put("/v1/admin/prices/rewind", {"amount": 7})
    try:
        before = await user.balance()
        await chat.rewind(chat.id, status=404)
        await asyncio.gather(*(chat.rewind(first, key="k") for _ in range(3)))
        await chat.load("three")
        await chat.rewind(first, key="k")
        assert (await user.balance(), len(await chat.messages())) == (before - 7, 3)
    finally:
        await product.admin.put("/v1/admin/prices/rewind", {"amount": 0})


async def test_a_fork_knows_what_was_live_up_to_its_message_and_neither_learns_from_the_other(product, chat):
    await chat.load("FACT cat=mochi", turns=5)
    second = await chat.another()
    _, here, _ = await second.load("FACT home=busan", "Hmm", "FACT home=seoul", turns=3)
    await second.load(turns=2)
    await second.settled()
    fork = await second.fork(here)
    assert [each["text"] for each in await fork.messages()] == ["FACT home=busan", "I see.", "Hmm"]
    assert await fork.remembered() == ["cat is mochi", "home is busan"]
    await fork.load("FACT job=pilot", turns=5)
    await second.load("FACT job=nurse", turns=5)
    assert await fork.remembered() == ["cat is mochi", "home is busan", "job is pilot"]
    assert await second.remembered() == ["cat is mochi", "home is seoul", "job is nurse"]
    assert "seoul" not in str(await fork.recall("FACT home=seoul"))


async def test_what_a_fork_inherits_goes_with_the_original_and_what_it_displays_is_its_own(
    product, chat, secret
):
    inherited, changed, *_ = await chat.load(f"FACT cat={secret}a", "FACT job=pilot", turns=5)
    second = await chat.another()
    displayed, *_ = await second.load(f"FACT dog={secret}b", turns=5)
    clone = await second.fork()
    assert await chat.delete(inherited) == {"copies": [], "hand_made": []}
    await chat.edit(changed, "FACT job=nurse")
    assert await second.delete(displayed) == {"copies": [clone.id], "hand_made": []}
    assert await second.remembered() == ["job is nurse"]
    assert await clone.remembered() == [f"dog is {secret}b", "job is nurse"]
    await product.purged(f"{secret}a")
    await clone.delete((await clone.messages())[0]["id"])
    await product.purged(f"{secret}b")


async def test_a_reset_memory_is_a_floor_and_the_messages_stay(product, user, chat, secret):
    first, *_ = await chat.load(f"FACT cat={secret} FEEL +5", turns=6)
    product.fake.reply = lambda call: secret
    await chat.say("Hello")
    product.reset_model()
    await chat.settled()
    await user.delete(f"{chat.path}/memory")
    await chat.edit(first, f"FACT dog={secret}")
    assert secret not in await next_prompt(product, chat, "cat? dog?")
    await chat.load(turns=5)
    memory = await chat.settled()
    assert (secret in str(memory), memory["affinity"]["score"], len(await chat.messages())) == (False, 0, 26)
    assert await product.tables_with(secret) == {"gateway.messages"}


async def test_resetting_a_conversation_greets_again_and_deleting_the_last_leaves_nothing(
    product, user, secret
):
    chat = await user.new_chat(greeting="Welcome!")
    await chat.load(f"FACT cat={secret}a", turns=5)
    second = await chat.another()
    await second.load(f"FACT dog={secret}b", turns=5)
    await user.post(f"{chat.path}/memory/blocks", {"kind": "fact", "text": f"{secret}c"})
    await user.post(f"{chat.path}/reset")
    assert [each["text"] for each in await chat.messages()] == ["Welcome!"]
    assert await second.remembered() == [f"dog is {secret}b", f"{secret}c"]
    await user.delete(second.path)
    assert await chat.remembered() == [f"{secret}c"]
    await user.delete(chat.path)
    await user.get(chat.path, status=404)
    await product.purged(secret)


async def test_a_summary_that_finishes_after_its_message_was_deleted_is_never_seen(product, chat, secret):
    thinking, go_on, answer = asyncio.Event(), asyncio.Event(), product.fake.structured

    async def slow(call):
        thinking.set()
        await go_on.wait()
        return answer(call)

    product.fake.structured = slow
    first, *_ = await chat.load(f"FACT cat={secret}", "#2", turns=5)
    await thinking.wait()
    await chat.delete(first)
    go_on.set()
    assert [markers(each["text"]) for each in (await chat.settled())["blocks"]] == [["#2"]]
    await product.purged(secret)
