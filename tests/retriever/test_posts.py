"""Reading long posts: their sentences, their passages and their panels."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gieok_models.excerpts import without_markup
from gieok_models.tokens import estimate_tokens
from gieok_retriever.language.intents import Intent, intents_of
from gieok_retriever.language.passages import WHOLE_TOKENS, passages_in
from gieok_retriever.language.posts import prose_of, sentences_of
from tests.retriever.chats import PANELS, panel


def reading(post):
    sentences = sentences_of(post)
    return [(each.text, intent.name) for each, intent in zip(sentences, intents_of(sentences), strict=True)]


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("*I sit.* Any news? *nods", [("I sit.", "NARRATES"), ("Any news?", "ASKS"), ("nods", "NARRATES")]),
        (
            "He sat. “Nice hat,” he said.",
            [("He sat.", "NARRATES"), ("Nice hat,", "REMARKS"), ("he said.", "NARRATES")],
        ),
        ("_I sit. Is Mr. Han ill?_", [("I sit.", "NARRATES"), ("Is Mr. Han ill?", "WONDERS")]),
        ("*I sit.* (OOC: who is Mina?)", [("I sit.", "NARRATES"), ("who is Mina?", "ASKS")]),
        ("I *really* like it", [("I *really* like it", "REMARKS")]),
        ('Do you like "Dune" too?', [('Do you like "Dune" too?', "ASKS")]),
        ("I shut the door. Snow.", [("I shut the door.", "NARRATES"), ("Snow.", "NARRATES")]),
        ("*문을 닫는다. 배고프네.*", [("문을 닫는다.", "NARRATES"), ("배고프네.", "REMARKS")]),
        (
            '문을 닫는다. "뭐 먹지" 웃었다.',
            [("문을 닫는다.", "NARRATES"), ("뭐 먹지", "ASKS"), ("웃었다.", "NARRATES")],
        ),
    ],
)
def test_a_post_is_read_as_speech_action_thought_and_asides(post, expected):
    assert reading(post) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Remember the lighthouse?",
        "*I touch the locket you gave me.*",
        "Who lent us the boat?",
        "*네가 준 목도리를 두른다.*",
        "그 집 국수 맛있었지",
        "내가 무슨 색 골랐더라",
    ],
)
def test_a_sentence_looks_back(text):
    assert reading(text)[0][1] == Intent.LOOKS_BACK.name


@pytest.mark.parametrize(
    "text",
    [
        "Remember to lock up.",
        "Forget it.",
        "Remind me to buy milk",
        "*I sip the forgotten tea, which went cold an hour ago.*",
        "*She gave me a look.*",
        "For the last time, no.",
        "What was that?",
        "What did you just say?",
        "What a day it was",
        "식기 전에 먹어",
        "잘 기억해 둬",
        "*해가 떠오른다.*",
        "*그때 문이 열렸다.*",
        "*묶었던 머리를 푼다.*",
        "*한참 전에 식은 차를 마신다*",
        "*이 길이 이렇게 멀었나?*",
        "노력했지만 안 돼",
        "여기 흔적이 있어",
        "길 엄청 막히더라",
    ],
)
def test_a_sentence_does_not_look_back(text):
    assert reading(text)[0][1] != Intent.LOOKS_BACK.name


@pytest.mark.parametrize(
    "text", ["What a lovely hat", "I know where it is", "뭐 그럴 수도", "어디선가 소리가 남"]
)
def test_a_question_word_alone_asks_nothing(text):
    assert reading(text)[0][1] == Intent.REMARKS.name


@pytest.mark.parametrize("style", PANELS)
@pytest.mark.parametrize("layout", ["{prose}\n\n{panel}", "{panel}\n{prose}"])
def test_a_panel_is_told_from_the_prose_beside_it_and_keeps_its_shape(style, layout):
    prose = '*She pours the tea.* "Careful: it is hot."'
    texts = [layout.format(prose=prose, panel=panel(style, turn)) for turn in range(3)]
    assert {prose_of(text).strip("\n- ") for text in texts} == {prose}
    assert len({passage.shape for text in texts for passage in passages_in(text)} - {0}) == 1


@pytest.mark.parametrize(
    "text",
    [
        'Rin: "Hello."\nMika: *waves*\nThe door shuts.',
        "Listen: I have a plan.\nIt is a good one.",
        "Look! [photo: a dog on a beach]",
        "😊 That is lovely.\n😢 But I must go.",
        "<div style='color: red'>She bows.</div>",
        "HP: 10\nMP: 5",
        "*웃는다.*\n린 | 내 동생 이름은 하린이야",
        "*smiles*\nRin: my sister is called Mira\nRin: she lives in Oslo",
        "She reads it out.\n```\nThe ledger is under the stairs.\n```",
        "I nod.\nThe planet is called: Xerxes.",
        "I nod. <thinking> And then I leave.",
        "Time passes.\nTrust me.",
    ],
)
def test_prose_that_is_laid_out_oddly_is_no_panel(text):
    assert not any(passage.shape for passage in passages_in(text))


@pytest.mark.parametrize("text", ["I booked the seafood place for tonight.", "나 오늘 제주도 간다."])
def test_chat_about_ones_day_is_no_narration(text):
    assert reading(text)[0][1] == Intent.REMARKS.name


@pytest.mark.parametrize(
    "text", ["slowly slides a cup to you", "We climb the last few stairs.", "귀를 막고 고개를 젓는다"]
)
def test_an_action_needs_no_asterisks(text):
    assert reading(text)[0][1] == Intent.NARRATES.name


BITS = [
    "word ",
    "가나다 ",
    ". ",
    "\n",
    "*",
    '"',
    "<b>",
    "<details>",
    "</details>",
    "```",
    "HP: 3\n",
    "[a|b]",
    "x" * 70,
]


@given(st.lists(st.sampled_from(BITS) | st.text(max_size=3), max_size=150).map("".join))
def test_passages_are_short_and_in_order_and_hold_every_word(text):
    plain, passages = without_markup(text), passages_in(text)
    edges = [edge for passage in passages for edge in passage[:2]]
    assert edges == sorted(edges)
    held = [plain[start:end] for start, end, _ in passages]
    assert list(filter(str.isalnum, "".join(held))) == list(filter(str.isalnum, plain))
    assert all(estimate_tokens(" ".join(each.split())) <= 2 * WHOLE_TOKENS for each in held if each != plain)
