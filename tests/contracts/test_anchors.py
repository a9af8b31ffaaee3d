import pytest
from hypothesis import given
from hypothesis import strategies as st

from gieok_contracts.anchors import AnchoredEdit, WindowResult, anchoring, orphans
from gieok_contracts.blocks import resolve
from gieok_contracts.memory import Change
from gieok_contracts.numbers import NOTHING, Numbers
from tests.contracts.test_memory import EVERYTHING, revision, told, without

WINDOW, OWN = Numbers([(1, 6)]), Numbers.of([20])


@pytest.mark.parametrize(
    ("kind", "change", "sources", "anchor", "mutes"),
    [
        ("fact", {"text": "Tofu"}, OWN, WINDOW, WINDOW),
        ("fact", {"pinned": True}, OWN, WINDOW, NOTHING),
        ("fact", {"retire": True}, OWN, WINDOW, WINDOW),
        ("speech", {"text": "Formal"}, OWN, WINDOW, NOTHING),
        ("detail", {"text": "They met."}, OWN | WINDOW, NOTHING, WINDOW),
        ("detail", {"pinned": True}, OWN, WINDOW, NOTHING),
        ("episode", {"pinned": True}, OWN | WINDOW, NOTHING, NOTHING),
        ("episode", {"retire": True}, OWN, NOTHING, NOTHING),
    ],
)
def test_an_edit_is_tied_to_the_window_of_its_block(kind, change, sources, anchor, mutes):
    [block] = resolve([revision(5, kind=kind, sources=WINDOW, text="Mochi")], EVERYTHING)
    assert anchoring(20, Change(key="cat", kind=kind, **change), block) == (sources, anchor, mutes)


def test_an_added_block_depends_only_on_the_messages_that_it_is_about():
    assert anchoring(20, Change(kind="fact", text="Tofu"), None) == (OWN, NOTHING, NOTHING)
    assert anchoring(20, Change(kind="detail", text="They met.", about=WINDOW), None).sources == OWN | WINDOW


@pytest.mark.parametrize(
    ("messages", "keys", "final", "live", "orphaned"),
    [
        pytest.param([2, 3], ["cat"], True, EVERYTHING, False, id="the repair found the key"),
        pytest.param([2, 3], [], False, EVERYTHING, False, id="the repair is still to come"),
        pytest.param([2, 3], ["dog"], True, EVERYTHING, True, id="the repair found other keys"),
        pytest.param([7, 8], ["cat"], False, EVERYTHING, True, id="only another window has the key"),
        pytest.param([2, 3], ["cat"], False, without(30), True, id="the repair is another timeline's"),
        pytest.param([2, 3], [], True, without(20), False, id="the edit is another timeline's"),
    ],
)
def test_an_edit_is_an_orphan_once_no_window_can_yield_its_key(messages, keys, final, live, orphaned):
    repair = WindowResult(30, Numbers.of(messages), keys, final)
    assert orphans([AnchoredEdit(20, "cat", WINDOW)], [repair], live) == (OWN if orphaned else NOTHING)


KEYS = st.sampled_from(["cat", "trip"])


@st.composite
def windows(draw, first):
    """Draws up to three windows over messages 0 to 9. Each comes with the revisions that it yielded."""
    drawn = []
    for number in range(first, first + draw(st.integers(0, 3))):
        messages = Numbers.of(draw(st.sets(st.integers(0, 9), min_size=1, max_size=3)))
        texts = draw(st.dictionaries(KEYS, st.sampled_from(["Mochi", "Dubu"])))
        sources = messages | Numbers.of([number])
        revisions = [revision(number, key, sources=sources, text=text) for key, text in texts.items()]
        drawn.append((WindowResult(number, messages, texts.keys(), final=True), revisions))
    return drawn


def revisions_of(drawn):
    return [each for _, revisions in drawn for each in revisions]


def rewritten(block):
    tied = anchoring(20, Change(key=block.key, kind=block.kind, text="Tofu"), block)
    return revision(20, block.key, text="Tofu", by_hand=True, **tied._asdict())


@given(windows(10))
def test_an_edit_shows_at_once_and_goes_with_the_messages_of_its_anchor(drawn):
    revisions = revisions_of(drawn)
    for block in resolve(revisions, EVERYTHING):
        edit = rewritten(block)
        assert told([*revisions, edit])[block.key] == "Tofu"
        live = EVERYTHING - (edit.anchor & Numbers([(0, 10)]))
        assert told([*revisions, edit], live) == told(revisions, live)


@given(windows(10), windows(30), st.sets(st.sampled_from([10, 11, 12, 30, 31, 32])))
def test_an_edit_is_an_orphan_exactly_when_the_blocks_no_longer_use_it(drawn, repairs, withdrawn):
    results, live = [window for window, _ in drawn + repairs], without(*withdrawn)
    for edit in map(rewritten, resolve(revisions_of(drawn), EVERYTHING)):
        anchored = [AnchoredEdit(edit.batch, edit.key, edit.anchor)]
        blocks = resolve([*revisions_of(drawn + repairs), edit], live)
        in_force = any(edit in block.history for block in blocks)
        assert orphans(anchored, results, live) == (NOTHING if in_force else OWN)
        waiting = WindowResult(40, edit.mutes, (), final=False)
        assert not orphans(anchored, [*results, waiting], live)
