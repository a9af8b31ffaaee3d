"""A turn reads little, and answers as a later reader would."""

from gieok_gateway.story import conversations_repository, messages_repository
from tests.support.halting import half_told, halting


def recorded(monkeypatch, module, name):
    results, original = [], getattr(module, name)

    async def record(*arguments, **options):
        results.append(await original(*arguments, **options))
        return results[-1]

    monkeypatch.setattr(module, name, record)
    return results


async def test_a_turn_loads_its_conversation_once_and_reads_nothing_back(chat, monkeypatch):
    await chat.load(turns=3)
    await chat.settled()
    contexts = recorded(monkeypatch, conversations_repository, "context")
    single, listed = (recorded(monkeypatch, messages_repository, name) for name in ("one", "numbered"))
    answer = await chat.say("Any news?")
    assert (len(contexts), single) == (1, [])
    assert answer["message"]["id"] not in {str(message.id) for found in listed for message in found}


async def test_the_first_answer_equals_the_one_that_a_repeat_reads_back(chat):
    await chat.load("FACT cat=mochi", "The lighthouse keeper gave me a brass telescope.", turns=60)
    await chat.settled()
    question = "What did the lighthouse keeper give me?"
    first = await chat.say(question, key="turn")
    assert first["reply"]["recalled"]["messages"]
    assert await chat.say(question, key="turn") == first
    retry = await chat.regenerate(key="retry")
    assert (retry["message"], retry["reply"]["variant_count"]) == (first["message"], 2)
    assert await chat.regenerate(key="retry") == retry


async def test_a_window_that_a_reply_closes_takes_the_settings_of_that_moment(product, user, chat):
    await product.admin.put("/v1/admin/prices/summary_late", {"amount": 5})
    paid = {"name": "Late", "spec": "openai:late", "price_reason": "summary_late"}
    await product.admin.put("/v1/admin/summary-models/late", paid)
    settings = f"/v1/characters/{chat.character_id}/settings"
    await user.put(settings, {"summary_model": "late", "guideline": "WITHDRAWN"})
    for number in range(5):
        await chat.say(f"Line {number}")
    before, go_on = await user.balance(), halting(product)
    async with half_told(chat) as events:
        await user.put(settings, {})
        go_on.set()
        assert [event.event async for event in events][-1] == "done"
    await chat.settled()
    await product.admin.delete("/v1/admin/summary-models/late")
    assert [(call.model, "WITHDRAWN" in call.text) for call in product.fake.memory_calls] == [("fake", False)]
    assert await user.balance() == before - 1


async def test_a_message_an_edit_and_a_history_pass_the_same_check(user, chat):
    (old,), long = await chat.load("Hello"), "가" * 32_001
    history = {"messages": [{"role": "user", "text": "fine"}, {"role": "user", "text": long}]}
    refusals = [
        await chat.say(long, status=422),
        await chat.edit(old, long, status=422),
        await user.post(f"{chat.path}/history", history, status=422),
    ]
    assert [each["errors"][0]["field"] for each in refusals] == ["text", "text", "messages.1.text"]
    assert await chat.texts() == ["Hello", "I see."]
