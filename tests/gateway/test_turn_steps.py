"""A turn reads little, and answers as a later reader would."""

from gieok_gateway.story import conversations_repository, messages_repository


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
