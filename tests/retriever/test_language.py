"""Reading terms, speakers and dates from text."""

import unicodedata
from datetime import date

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gieok_retriever.language.dates import periods_in
from gieok_retriever.language.speakers import parse_speakers
from gieok_retriever.language.terms import normalize, terms_of
from gieok_retriever.ranking.reading import queries_of
from tests.retriever.harness import Tale

TODAY = date(2026, 3, 11)  # a Wednesday


def forms(text):
    return {term.form for term in terms_of(normalize(text))}


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("모찌가 아파", "모찌는?"),
        ("너무 추웠어", "춥다"),
        ("흰 바지", "흰바지는"),
        ("노트북ㅋㅋㅠㅠ", unicodedata.normalize("NFD", "노트북")),
        ("We went camping", "CAMPED"),
        ("Café", "ｃａｆｅ"),
        ("iPhone을 샀어", "iphone"),
        ("東京へ行った", "東京"),
    ],
)
def test_forms_of_one_word_share_a_term(said, asked):
    assert forms(said) & forms(asked)


def test_grammar_is_not_a_term():
    assert not forms("What did you do with it? 그게 뭐였지 ㅋㅋ")


@pytest.mark.parametrize(
    ("query", "side"),
    [
        ("Do you remember my sister?", 1),
        ("What did you cook?", -1),
        ("What did I cook for you?", 0.5),
        ("What do Sam and Rose both like?", 0),
        ("Where is the key, Rose?", 0),
        ("Who planted the rose?", 0),
        ("Where did Rose Park study?", -1),
        ("내가 뭐 샀더라?", 1),
        ("네가 추천한 책", -1),
    ],
)
def test_a_query_tells_whose_words_it_wants(query, side):
    assert parse_speakers(query, "Sam", "Rose Park")[0] == side


def test_a_korean_name_counts_without_its_surname_unless_it_hails():
    assert parse_speakers("도하가 산 책", "서윤", "김도하") == (-1, True, " 산 책")
    assert parse_speakers("도하야 그 책 뭐였지", "서윤", "김도하")[0] == 0


@pytest.mark.parametrize(
    ("query", "periods"),
    [
        ("on 2025-12-31", ["2025-12-31 2025-12-31"]),
        ("on 31.12.2025", ["2025-12-31 2025-12-31"]),
        ("on 03/04/2025", ["2025-04-03 2025-04-03", "2025-03-04 2025-03-04"]),
        ("the 3rd of May, 2024", ["2024-05-03 2024-05-03"]),
        ("Feb 2", ["2026-02-02 2026-02-02"]),
        ("in June", ["2025-06-01 2025-06-30"]),
        ("October 2023", ["2023-10-01 2023-10-31"]),
        ("작년 2월에", ["2025-02-01 2025-02-28"]),
        ("2024년 5월 3일", ["2024-05-03 2024-05-03"]),
        ("어제", ["2026-03-10 2026-03-10"]),
        ("last week", ["2026-03-02 2026-03-08"]),
        ("3일 전에", ["2026-03-08 2026-03-08"]),
        ("two weeks ago", ["2026-02-22 2026-02-28"]),
        ("this May", ["2025-05-01 2025-05-31"]),
        ("what happened in may?", ["2025-05-01 2025-05-31"]),
        ("2년 전에", ["2023-09-11 2024-09-09"]),
        ("그제 먹은 것", ["2026-03-09 2026-03-09"]),
        ("지난주에", ["2026-03-02 2026-03-08"]),
        ("February 30", []),
    ],
)
def test_a_query_names_days(query, periods):
    assert [f"{each.first} {each.last}" for each in periods_in(query, TODAY)[0]] == periods


@pytest.mark.parametrize(
    "text",
    [
        "This may sound silly",
        "May I march on?",
        "What I believe in may change",
        "3 may be enough",
        "this may or may not work",
        "This may... sound silly",
        "We march 10 miles",
        "May 2 people join?",
        "twenty-two years ago",
        "1,000 years ago",
        "a ransom of 2000.",
        "2000년을 살았어",
        "어제오늘 일이 아니야",
        "한 달 전도사",
        "May 2 of us come in?",
        "the last march of the army",
        "What do you think of June?",
        "I left it in April's car",
        "a picture of Jan",
        "an army of 2000 soldiers",
        "It feels like it was yesterday",
        "our last night in Rome",
        "my last year of school",
        "a blast week",
        "2년 전세 계약",
        "3일 전투 끝에",
        "한 달 전부 쉬었어",
        "그제야 고개를 들었다",
        "그제서야 알았어",
        "어제처럼 생생해",
        "지난 주문 취소해 줘",
        "저번 달리기는 힘들었어",
        "재작년 일이야",
        "2000년 된 나무",
        "2002월드컵",
    ],
)
def test_words_that_only_look_like_a_date_name_none_and_stay_in_the_query(text):
    assert periods_in(text, TODAY) == ([], text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Will the Dragon Slayer", "Will we hear about the Dragon?"),
        ("Will the Dragon Slayer", "A Slayer will come."),
        ("May", "May we sit?"),
        ("Captain Rin", "What did Captain Morgan say?"),
        ("Mr. Darcy", "What did Mr. Kim say?"),
        ("Anna Smith", "Where does John Smith live?"),
        ("Eve", "What happened on Christmas Eve?"),
        ("유리", "유리가 깨졌어"),
        ("Hope", "Hope all is well. Any hope left?"),
        ("Captain Marlowe", "Who is the Captain here?"),
        ("Dark Knight", "Dark clouds gather."),
        ("하늘", "하늘이 맑다"),
        ("김바다", "바다가 보고 싶다"),
        ("붉은 용의 기사", "붉은 장미를 샀다"),
        ("도하", "기억 나? 냄새 나"),
        ("Rin", "They closed the mine."),
    ],
)
def test_an_ordinary_word_is_no_speaker(name, text):
    assert parse_speakers(text, "Sam", name) == (0, False, text)


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Will the Dragon Slayer", "Where did Will hide it?", "Where did I hide it?"),
        ("Will the Dragon Slayer", "Will the Dragon Slayer's sword", "my sword"),
        ("민아", "민아 생일", " 생일"),
        ("Will", "Will went home.", "I went home."),
        ("하늘", "하늘이가 산 책", " 산 책"),
    ],
)
def test_a_name_that_is_also_a_word_counts_where_it_is_used_as_a_name(name, text, left):
    assert parse_speakers(text, "Sam", name) == (-1, True, left)


def read(text):
    [query] = queries_of(Tale(None).request(text, character_name="Will the Dragon Slayer"))
    return query


def test_a_question_to_a_character_with_an_epithet_keeps_its_words():
    assert read("Will you tell me about the Dragon?").texts == ["Will you tell me about the Dragon?"]


@pytest.mark.parametrize(
    ("cue", "shown", "not_shown"),
    [
        (
            "asks_latest",
            ["Where do I live now?", "Do I still smoke?", "나 요즘 뭐 배우지?"],
            ["Now, where was the key?", "Hold still.", "I hike now and then", "What was that just now?"],
        ),
        (
            "asks_advice",
            ["What should I cook?", "저녁 뭐가 좋을까?"],
            ["What did you recommend?", "Who is my best friend?", "Are my finger tips blue?"],
        ),
        (
            "points_back",
            ["Where did she go?", "거기 몇 층이었지?"],
            ["It's raining, right?", "Is it Friday?", "Did the baker burn it?", "이중 주차 했어?"],
        ),
        (
            "wants",
            ["When did we meet?", "누가 왔었지?"],
            ["I cry when it rains", "*I go where the road leads.*"],
        ),
    ],
)
def test_each_cue_is_read_only_where_it_is_meant(cue, shown, not_shown):
    assert [text for text in shown + not_shown if getattr(read(text), cue)] == shown


PIECES = "in 0 13 31 999 2099 1900 - . / may aprİl sept ſept 년 월 일 전 years ago a fıve I 내 Rin ' , ?"
WORDS = st.sampled_from(PIECES.split())


@given(st.text() | st.lists(WORDS).map(" ".join) | st.lists(WORDS).map("".join), st.text(max_size=20))
@example("in aprİl, fıve dayſ ago", "(")
def test_any_query_can_be_read(query, name):
    for asked in queries_of(Tale(None).request(query, user_name=name)):
        assert all(start < end for start, end in asked.periods)
        assert all(0 <= term.start <= term.end <= len(asked.texts[0]) for term in asked.terms_by_text[0])
