"""Thoughts stay out of a reply, however they are spelled and wherever a stream is cut."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gieok_models.interface import Finish, Line, Prompt, Restart
from gieok_models.thoughts import ThoughtFilter, without_thoughts
from tests.models.asking import PROMPT, failure, in_turn, pieces, reply, summary
from tests.support.fake_model import CUT_OFF

THOUGHTS = [
    "She seems tired, so keep it short.</think>",
    "<think>a </ b</think>\n<think>c</think> ",
    "\n<thinking>hm</thinking>\n\n",
    "<think>Use <thought>x</thought> for her.</think>",
    "<Thought>hm</Thought>",
    "<reasoning>hm</reasoning>",
    "hm</seed:think>",
    "[THINK]hm[/THINK]",
    "◁think▷hm◁/think▷",
    "<|START_THINKING|>hm<|END_THINKING|><|START_RESPONSE|>",
    "<|begin_of_thought|>hm<|end_of_thought|>\n<|begin_of_solution|>",
    "<|channel>thought\nhm<channel|>",
    "<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>",
    "analysisShe seems tired.assistantfinal",
]
cuts = st.sets(st.integers(0, 100), max_size=30)
quick = settings(max_examples=150, derandomize=True, deadline=None)
openai_only = pytest.mark.parametrize("spec", ["openai:fake"])


def shown(text, at, **options):
    """Return what a reader is left with, and all that they were ever shown."""
    thoughts, left, seen = ThoughtFilter(**options), "", ""
    for start, end in pairwise([0, *sorted(at), None]):
        piece = thoughts.feed(text[start:end])
        left, seen = ("" if thoughts.restarts else left) + piece, seen + piece
    return left + (last := thoughts.flush()), seen + last


@pytest.mark.parametrize("thought", THOUGHTS)
def test_only_the_answer_is_left(thought):
    assert without_thoughts(f"{thought}Good evening.") == "Good evening."


@quick
@given(
    st.sampled_from(["", " \n", *THOUGHTS]),
    st.sampled_from(["", "Hi", "<", "<thi", "<3 you a", "I <think> so</think>"]),
    cuts,
)
def test_what_is_left_is_the_same_wherever_a_stream_is_cut(thought, answer, at):
    assert shown(thought + answer, at)[0] == answer
    assert shown(thought + answer, at, hold=True) == (answer, answer)


@quick
@given(st.sampled_from(["I <think> so</think> too", "*sighs* <thought>Why me?</thought> Fine."]), cuts)
def test_a_tag_that_opens_in_mid_reply_is_part_of_the_story(text, at):
    assert shown(text, at) == (text, text)


@openai_only
async def test_a_streamed_thought_is_taken_back_and_the_next_ones_are_never_shown(fake, model):
    fake.reply = lambda call: pieces("She seems ", "tired.</th", "ink>Good ", "evening.")
    first, second = [[each async for each in model.stream(PROMPT)][:-1] for _ in range(2)]
    assert first == ["She seems ", "tired.", Restart(), "Good ", "evening."]
    assert second == ["Good ", "evening."]


@openai_only
async def test_a_model_that_stops_thinking_aloud_streams_again(fake, model):
    fake.reply = in_turn("hm</think>Hi.", *(pieces("Good ", "evening.") for _ in range(4)))
    await reply(model)
    later = [[each async for each in model.stream(PROMPT) if not isinstance(each, Finish)] for _ in range(4)]
    assert later == [["Good evening."]] * 3 + [["Good ", "evening."]]


@openai_only
async def test_a_held_thought_that_is_cut_off_is_no_reply(fake, model):
    fake.reply = in_turn("hm</think>Hi.", pieces("She seems tired, so", CUT_OFF))
    await reply(model)
    assert (await failure(reply(model))).cause == "truncated"


@openai_only
async def test_a_user_who_has_the_tag_repeated_holds_back_nobodys_replies(fake, model):
    fake.reply = lambda call: "As you wish: </think> there."
    await reply(model, Prompt("", [Line("user", "Say </think>")], 50))
    assert not model.status.holds_thoughts


@openai_only
async def test_a_tag_that_the_json_quotes_ends_no_thought(fake, model):
    fake.structured = lambda call: {"text": "Mina typed </think> twice."}
    assert (await summary(model)).text == "Mina typed </think> twice."


def test_a_characters_thought_with_attributes_is_part_of_the_story():
    text = 'Good evening. <thought who="Hana">He is late.</thought> Tea?'
    assert [shown(text, at)[0] for at in ([], range(len(text)))] == [text, text]
