"""One budget is shared among the parts of a prompt, and a window is divided without losing a word."""

from hypothesis import given, settings
from hypothesis import strategies as st

from gieok_gateway.story.generations.pieces import piece_after
from gieok_gateway.turns.budget import MEMORY_STEP, MESSAGE_SHARE, SHARES, divide
from gieok_models.context import size_of
from gieok_models.excerpts import clip_middle
from gieok_models.tokens import estimate_tokens
from gieok_writer.revisions.context import MemoryContext
from gieok_writer.summaries import checks, parts
from gieok_writer.summaries.notes import WindowNotes

quick = settings(max_examples=100, derandomize=True, deadline=None)
sizes = st.integers(0, 20_000)


@quick
@given(st.fixed_dictionaries(dict.fromkeys(SHARES, sizes)), sizes, sizes)
def test_the_parts_fill_the_room_and_never_more(needs, room, message):
    given = divide(needs, room, message)
    assert all(0 <= given[part] <= needs[part] for part in SHARES)
    assert min(sum(needs.values()), room) - MEMORY_STEP < sum(given.values()) <= room
    assert given["history"] >= min(needs["history"], message, int(room * MESSAGE_SHARE))
    if message <= room * SHARES["history"]:
        assert all(given[part] > min(needs[part], room * SHARES[part]) - MEMORY_STEP - 1 for part in SHARES)


def test_what_one_part_leaves_goes_to_the_others_in_order():
    needs = {"sheet": 500, "memory": 4_000, "history": 9_000, "lore": 2_000, "examples": 2_000}
    assert list(map(divide(needs, 10_000, 100).get, SHARES)) == [500, 4_000, 4_000, 1_000, 500]


@quick
@given(st.text("ab 가.", min_size=1, max_size=400), st.integers(4, 100))
def test_a_text_that_is_cut_in_its_middle_fits_and_keeps_its_ends(text, tokens):
    cut = clip_middle(text, tokens)
    start, _, end = cut.partition("…")
    assert estimate_tokens(cut) <= tokens
    assert (text.startswith(start), text.endswith(end)) == (True, True)


@settings(quick, max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(["The tide went out. ", "썰물이 빠졌다. "]), st.integers(1, 60)),
        min_size=1,
        max_size=10,
    ),
    st.integers(2_600, 6_000),
)
def test_the_parts_of_a_window_fit_and_hold_all_of_it(said, room):
    window = checks.sample_window("en")
    messages = [window.messages[0].model_copy(update={"text": words * times}) for words, times in said]
    context, written, read = MemoryContext(listed={f"fact:key_{n}": n for n in range(80)}), [], ""
    rest = messages
    while rest:
        part, prompt, rest = parts.next_part(
            window.model_copy(update={"messages": rest}), context, written, room
        )
        assert size_of(prompt) <= room
        read += "".join(each.text for each in part.messages)
        written.append(WindowNotes(summary="So."))
    assert read == "".join(each.text for each in messages)


def test_a_later_part_ends_and_settles_what_an_earlier_one_wrote():
    cold, cat, cafe = ({"key": key, "text": key} for key in ("cold", "cat", "cafe"))
    first = {
        "summary": "One.",
        "facts": [cold, cat],
        "promises": [cafe],
        "scene": {"place": "inn", "present": "Pip"},
    }
    second = {"summary": "Two.", "ended_facts": ["fact:cold"], "scene": {"place": "pier"}}
    second["settled_promises"] = [{"key": "cafe", "status": "kept"}]
    whole = parts.joined([WindowNotes(**first), WindowNotes(**second)])
    assert (whole.summary, whole.scene.place, whole.scene.present) == ("One. Two.", "pier", "Pip")
    assert ([each.key for each in whole.facts], whole.promises[0].status) == (["cat"], "kept")


@quick
@given(st.lists(st.tuples(st.sampled_from(["a", "bc", None]), st.booleans())))
def test_a_reader_who_looks_now_and_then_ends_with_the_replys_text(steps):
    text, start, read, offset = "", 0, "", 0
    for written, looks in [*steps, ("", True)]:
        text, start = ("", start + len(text) + 1) if written is None else (text + written, start)
        if looks:
            piece = piece_after(offset, text, start)
            read, offset = ("" if piece.restarts else read) + piece.text, piece.offset
    assert read == text
