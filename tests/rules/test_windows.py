from hypothesis import given
from hypothesis import strategies as st

from gieok_gateway.story import windows
from gieok_gateway.story.messages import Message
from gieok_models.tokens import estimate_tokens

SIZES = st.sampled_from([5, 5, 5, 5, 900, 7_000])
CHATS = st.lists(
    st.builds(Message, st.sampled_from(["user", "assistant"]), SIZES.map(lambda n: "가" * n)), max_size=80
)


def chat(roles):
    return [Message("user" if role == "u" else "assistant", "hi") for role in roles]


def test_a_window_waits_for_the_reply_to_its_last_turn():
    assert windows.due(chat("a" + "ua" * 4 + "u"), 5) == []
    assert [len(each) for each in windows.due(chat("a" + "ua" * 4 + "uaa" + "u"), 5)] == [12]


def test_a_backlog_is_cut_into_larger_windows_and_its_end_into_usual_ones():
    assert [windows.count_turns(each) for each in windows.due(chat("ua" * 112), 5)] == [25] * 4 + [5] * 2


def test_a_monologue_is_cut_at_the_size_cap():
    assert [len(each) for each in windows.due(chat("a" * 900), 5)] == [400, 400]


@given(CHATS, st.integers(5, 12))
def test_windows_are_the_start_of_the_story_in_bounded_pieces_and_leave_nothing_due(messages, interval):
    due = windows.due(messages, interval)
    covered = [message for window in due for message in window]
    assert covered == messages[: len(covered)]
    for window in due:
        assert len(window) == 1 or sum(estimate_tokens(each.text) for each in window) <= windows.MAX_TOKENS
        assert windows.count_turns(window) <= interval
    assert windows.count_turns(messages[len(covered) :]) <= interval


@given(CHATS)
def test_a_split_keeps_every_message_in_order_and_within_the_cap(messages):
    parts = windows.split(messages)
    assert [message for part in parts for message in part] == messages
    for part in parts:
        assert len(part) == 1 or sum(estimate_tokens(each.text) for each in part) <= windows.MAX_TOKENS
