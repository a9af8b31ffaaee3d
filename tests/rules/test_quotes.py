"""Recalled messages are quoted by passage, within their room."""

from hypothesis import given
from hypothesis import strategies as st

from gieok_gateway.memory.recall import Hit
from gieok_gateway.memory.selection import cost
from gieok_gateway.story.messages import Message
from gieok_gateway.turns.quotes import Quotes, by_priority
from gieok_models.excerpts import excerpt

TEXT = "One is first. <b>Two</b> is next. Three <sighs> is third. Four is last."
ONE, TWO, THREE, FOUR = (0, 13), (14, 33), (34, 57), (58, 71)


def hit(position, passages, partner=None, *, relevant=True):
    message = Message("user", TEXT, position=position)
    return Hit(
        message, partner and Message("assistant", partner, position=position + 1), 1, relevant, passages, []
    )


def lines(hits, room):
    quotes = Quotes(lambda _message, text: text)
    for _, passage in sorted(by_priority(hits), key=lambda each: each[0]):
        room -= quotes.add(passage, room)
    return [line for _, line in quotes.lines()]


def test_an_excerpt_marks_what_it_leaves_out_and_drops_html_alone():
    assert excerpt(TEXT, [THREE, TWO]) == "… Two is next. Three <sighs> is third. …"
    assert excerpt(TEXT, [ONE, FOUR]) == "One is first. … Four is last."


def test_a_tight_budget_keeps_the_best_passages_before_partners():
    hits = [hit(10, [FOUR], "A partner of some length."), hit(20, [ONE]), hit(30, [TWO], relevant=False)]
    assert lines(hits, 16) == ["… Four is last.", "One is first. …"]
    assert lines(hits, 100) == ["… Four is last.", "A partner of some length.", "One is first. …"]


@given(
    st.lists(st.lists(st.sampled_from([ONE, TWO, THREE, FOUR]), unique=True), max_size=12),
    st.integers(0, 200),
)
def test_quotes_never_take_more_than_their_room(passages, room):
    assert sum(map(cost, lines([hit(at, each, "Yes.") for at, each in enumerate(passages)], room))) <= room
