"""Which past messages a query brings back."""

from datetime import UTC, datetime, timedelta

import pytest

from gieok_contracts.numbers import Numbers
from gieok_contracts.recall import ContextMessage
from tests.retriever.chats import SMALL_TALK, filler
from tests.retriever.harness import Tale

CAT, CAT_QUERY = "내 고양이 이름은 모찌야", "우리 고양이가 이름이 뭐였지?"
SCENES = {
    "cat": (CAT, "귀엽다!"),
    "apron": ("앞치마는 무슨 색으로 할까?", "무조건 초록이지"),
    "cold": ("극장이 너무 추웠어", "담요를 챙기지 그랬어"),
    "prize": ("사진 공모전에서 상금 탔어", "얼마나?", "삼십만 원", "대단하다"),
    "car": ("My car broke down on the motorway.", "How annoying."),
    "tea": ("My favourite drink is barley tea.", "My favourite drink is black coffee."),
}


def turn(*texts):
    return [
        ContextMessage(role="assistant" if at % 2 else "user", text=text) for at, text in enumerate(texts)
    ]


@pytest.fixture(scope="module")
async def long(retriever):
    tale = Tale(retriever)
    tale.scenes = {}
    for seed, (name, texts) in enumerate(SCENES.items()):
        tale.scenes[name] = await tale.say(*texts)
        await tale.say(*filler("ko", 20, seed), *filler("en", 18, seed), "Anyway.", "Yes.")
    await tale.settle()
    return tale


@pytest.mark.parametrize(
    ("query", "scene", "line"),
    [
        (CAT_QUERY, "cat", 0),
        ("모찌는 잘 있을까?", "cat", 0),
        ("고양이이름 기억나?", "cat", 0),
        ("What was my cat's name?", "cat", 0),
        ("극장에서 춥다고 했던 거 기억나?", "cold", 0),
        ("네가 고른 앞치마 색이 뭐였더라?", "apron", 1),
        ("Do you remember when my vehicle stopped working?", "car", 0),
        ("What is my favourite drink?", "tea", 0),
        ("What is your favourite drink?", "tea", 1),
        ("Rin, what is my favourite drink?", "tea", 0),
        ("What is Rin's favourite drink?", "tea", 1),
    ],
)
async def test_a_question_finds_its_scene_first(long, query, scene, line):
    first = (await long.recall(query)).messages[0]
    assert (first.number, first.relevant) == (long.scenes[scene][line], True)


async def test_a_hit_comes_with_the_message_that_it_answers_or_that_answers_it(long):
    assert (await long.recall(CAT_QUERY)).messages[0].partner == long.scenes["cat"][1]
    apron = await long.recall("네가 고른 앞치마 색이 뭐였더라?")
    assert apron.messages[0].partner == long.scenes["apron"][0]


async def test_a_question_passes_its_scene_and_nothing_else(long):
    passed = await long.passed(CAT_QUERY)
    assert long.scenes["cat"][0] in passed
    assert set(passed) <= set(range(1, 5))


async def test_a_vague_query_leans_on_the_turn_before_and_a_specific_one_does_not(long):
    before = turn("공모전 또 나갈까 봐", "지난번 상금도 있잖아")
    assert long.scenes["prize"][2] in await long.passed("그거 얼마였지?", context=before)
    assert not await long.passed("그거 얼마였지?")
    assert await long.recall(CAT_QUERY, context=before) == await long.recall(CAT_QUERY)


@pytest.mark.parametrize(
    "query", [*SMALL_TALK["en"], *SMALL_TALK["ko"], "", "🙂", "And what happened?", "What is a quasar?"]
)
async def test_small_talk_passes_nothing_though_the_best_are_still_listed(long, query):
    response = await long.recall(query, context=turn("고양이 보고 싶다", "모찌 말이지"), limit=5)
    assert [message.relevant for message in response.messages] == [False] * 5


@pytest.mark.parametrize("turns", [0, 1, 150])
async def test_a_fact_passes_in_a_story_of_any_size_and_its_filler_does_not(tale, turns):
    await tale.say(CAT, "그렇구나")
    await tale.say(*(text for at in range(turns) for text in (f"산책 {at}번째 기록", f"우리 산책 좋지 {at}")))
    await tale.settle()
    assert (await tale.passed(CAT_QUERY))[0] == 1
    assert turns < 100 or not await tale.passed("산책 기록")


async def test_a_fact_at_the_end_of_a_long_message_is_found(tale):
    await tale.say(*filler("en", 10), "Go on.", " ".join(filler("en", 400)) + " My sister is a beekeeper.")
    await tale.settle()
    assert (await tale.passed("Who was the beekeeper?"))[0] == 12


async def test_a_named_day_is_read_in_the_users_time_zone(tale):
    for day in (1, 10, 20):
        tale.clock = datetime(2026, 3, day, 20, tzinfo=UTC)
        await tale.say("I baked bread.", "Lovely.")
    await tale.settle()
    assert (await tale.found("What did I bake on March 10?"))[0] == 3
    assert (await tale.found("3월 1일에 내가 뭐 구웠지?"))[0] == 1
    now = tale.clock + timedelta(hours=6)  # the next day in Greenwich, and the same day in Seoul
    assert set(await tale.passed("What did we talk about yesterday?", now=now)) == {5, 6}
    assert not await tale.passed("What did we talk about yesterday?", now=now, time_zone="Asia/Seoul")


async def test_asked_how_things_are_now_the_newer_statement_wins(tale):
    await tale.say("I work at a bakery.", "Nice.", *filler("en", 20), "I work at a library.", "Nice.")
    await tale.settle()
    assert (await tale.found("Where do I work these days?"))[0] == 23


async def test_topic_tags_tell_equal_messages_apart_while_their_window_is_intact(tale):
    windows = []
    for topic in ("생일", "시험"):
        windows.append(await tale.say("카페 가자!", "좋아"))
        await tale.remember(windows[-1], tags=[topic])
        tale.clock += timedelta(days=1)
    await tale.settle()
    assert (await tale.found("생일에 간 카페"))[0] == windows[0][0]
    assert (await tale.found("시험 때 간 카페"))[0] == windows[1][0]
    tale.retract(windows[0][1], windows[1][1])
    assert await tale.found("생일에 간 카페") == await tale.found("시험 때 간 카페")


async def test_what_the_prompt_holds_is_neither_returned_nor_a_partner(long):
    said, reply = long.scenes["cat"]
    assert said not in await long.found(CAT_QUERY, skip=Numbers.of([said]), limit=200)
    first = (await long.recall(CAT_QUERY, skip=Numbers.of([reply]))).messages[0]
    assert (first.number, first.partner) == (said, None)


async def test_an_edit_takes_the_place_of_the_message_that_it_replaced(tale):
    await tale.say("Which instrument do you play?", "The oboe.", *filler("en", 10))
    edit = tale.posted("unused", "The harp.")
    edit = edit.model_copy(update={"messages": [edit.messages[1].model_copy(update={"position": 2})]})
    await tale.retriever.hear(edit)
    tale.retract(2, 13)
    await tale.settle()
    first = (await tale.recall("What instrument did you say you play?")).messages[0]
    assert (first.number, first.partner) == (14, 1)


async def test_a_message_that_is_not_live_sways_no_score(retriever):
    kept, extra = filler("en", 30), ["My umbrella is tartan.", "A tartan umbrella?", "Umbrella, umbrella!"]
    plain, edited = Tale(retriever), Tale(retriever)
    for tale in (plain, edited):
        await tale.say(*kept[:10])
        await tale.settle()
        event = tale.posted(*extra)
        if tale is edited:
            await retriever.hear(event)
            await tale.remember([11, 12, 13], "Sam has a tartan umbrella.", tags=["umbrella"], batch=99)
            await tale.settle()
        tale.retract(11, 12, 13)
        await tale.say(*kept[10:])
        await tale.settle()
    for query in ("Is my umbrella tartan?", "the old radio"):
        assert await edited.recall(query) == await plain.recall(query)


async def test_an_answer_in_a_burst_of_messages_is_found_by_its_question(tale):
    await tale.say(*filler("en", 20))
    burst = tale.posted("Which instrument do you play?", "oh", "well", "the oboe")
    roles = ["user", "assistant", "assistant", "assistant"]
    messages = [
        each.model_copy(update={"role": role}) for each, role in zip(burst.messages, roles, strict=True)
    ]
    await tale.retriever.hear(burst.model_copy(update={"messages": messages}))
    await tale.say(*filler("en", 20))
    await tale.settle()
    assert 24 in await tale.passed("What instrument did you say you play?")


async def test_a_large_story_is_ranked_in_threads_just_as_a_small_one(tale, monkeypatch):
    await tale.remember(await tale.say(*filler("en", 30), "I keep bees."), "Sam keeps bees.")
    await tale.settle()
    small = await tale.recall("Do I keep bees?")
    monkeypatch.setattr("gieok_retriever.index.computing.SMALL_STORY_BYTES", 0)
    assert await tale.recall("Do I keep bees?") == small
    assert (small.messages[0].number, len(small.memories)) == (31, 1)
