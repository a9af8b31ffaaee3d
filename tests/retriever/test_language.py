"""Reading terms, speakers and dates from text."""

import unicodedata
from datetime import date

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gieok_retriever.language.dates import periods_in
from gieok_retriever.language.speakers import parse_speakers
from gieok_retriever.language.terms import normalize, terms_of
from gieok_retriever.ranking.query import parse, preparse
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
    assert parse_speakers("도하가 산 책", "서윤", "김도하") == (-1, " 산 책")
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
        ("May I march on?", []),
        ("February 30", []),
    ],
)
def test_a_query_names_days(query, periods):
    assert [f"{each.first} {each.last}" for each in periods_in(query, TODAY)[0]] == periods


PIECES = "in 0 13 31 999 2099 1900 - . / may aprİl sept ſept 년 월 일 전 years ago a fıve I 내 Rin ' , ?"
WORDS = st.sampled_from(PIECES.split())


@given(st.text() | st.lists(WORDS).map(" ".join) | st.lists(WORDS).map("".join), st.text(max_size=20))
@example("in aprİl, fıve dayſ ago", "(")
def test_any_query_can_be_read(query, name):
    asked = parse(preparse(Tale(None).request(query, user_name=name)), [])
    assert all(start < end for start, end in asked.periods)
    assert all(0 <= term.start <= term.end <= len(asked.texts[0]) for term in asked.terms_by_text[0])
