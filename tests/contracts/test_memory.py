from typing import get_args
from uuid import UUID

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gieok_contracts.blocks import resolve
from gieok_contracts.memory import FirstKind, FirstStatus, Revision
from gieok_contracts.numbers import Numbers

EVERYTHING = Numbers([(0, 1000)])


def revision(batch, key="cat", kind="fact", **fields):
    """Its position is its batch, and its only source too, unless it says otherwise."""
    fields = {"position": batch, "sources": Numbers.of([batch])} | fields
    return Revision(id=UUID(int=batch), batch=batch, key=key, kind=kind, **fields)


def without(*numbers):
    return EVERYTHING - Numbers.of(numbers)


def told(revisions, live=EVERYTHING):
    return {block.key: block.text for block in resolve(revisions, live)}


def says(block):
    return block.text, block.sources, block.position, block.importance, block.status, block.pinned


@st.composite
def stories(draw, by_hand=True):
    """Any revisions of two keys, in batches below 20 and at positions below 10, which often tie."""
    revisions = []
    for batch in draw(st.lists(st.integers(0, 19), unique=True, max_size=10)):
        hand = by_hand and draw(st.booleans())
        act = draw(st.sampled_from(["tell", "tell", "tell", "retire", "settle"]))
        earlier = draw(st.sampled_from([None, *revisions])) if hand else None
        revisions.append(
            revision(
                batch,
                key=draw(st.sampled_from(["cat", "trip"])),
                position=draw(st.integers(0, 9)),
                sources=Numbers.of([batch, *draw(st.lists(st.integers(0, 19), max_size=1))]),
                text=f"text {batch}" if act == "tell" else None,
                retired=act == "retire",
                status="kept" if act == "settle" else None,
                importance=draw(st.none() | st.integers(1, 10)),
                by_hand=hand,
                pinned=hand and draw(st.booleans()),
                anchor=earlier.sources if earlier else Numbers(),
            )
        )
    return revisions


lives = st.sets(st.integers(0, 19), max_size=5).map(lambda gone: without(*gone))


@given(stories(), lives, st.data())
def test_the_order_of_arrival_never_matters(story, live, data):
    assert resolve(data.draw(st.permutations(story)), live) == resolve(story, live)


@given(stories(), lives)
def test_a_revision_that_arrives_twice_changes_nothing(story, live):
    assert [*map(says, resolve(story * 2, live))] == [*map(says, resolve(story, live))]


@given(stories(), lives)
def test_what_was_withdrawn_might_as_well_never_have_been_said(story, live):
    intact = [each for each in story if set(each.sources) <= set(live)]
    assert resolve(story, live) == resolve(intact, EVERYTHING)


@given(stories(by_hand=False), lives)
def test_a_key_says_what_its_latest_visible_revision_says(story, live):
    in_order = sorted(story, key=lambda each: (each.position, each.batch))
    latest = {
        each.key: each.text for each in in_order if each.sources <= live and (each.text or each.retired)
    }
    assert told(story, live) == {key: text for key, text in latest.items() if text}


@given(stories(), lives)
def test_blocks_come_in_story_order(story, live):
    positions = [block.position for block in resolve(story, live)]
    assert positions == sorted(positions)


@given(stories(by_hand=False), st.sampled_from([{"text": "Tofu"}, {"retired": True}]))
def test_withdrawing_a_source_brings_the_superseded_value_back(story, change):
    changed = [*story, revision(50, **change)]
    assert told(changed).get("cat") == change.get("text")
    assert resolve(changed, without(50)) == resolve(story, EVERYTHING)


@given(stories())
def test_a_hand_edit_outranks_a_job_in_flight(story):
    edit, late_job = revision(50, text="Mine", by_hand=True), revision(51, position=50, text="Theirs")
    assert told([*story, edit, late_job])["cat"] == "Mine"


@given(stories(), st.booleans(), st.sampled_from([{"text": "Theirs"}, {"retired": True}]))
def test_later_talk_changes_an_edit_unless_it_is_pinned(story, pinned, change):
    edit = revision(50, text="Mine", by_hand=True, pinned=pinned)
    assert told([*story, edit, revision(60, **change)]).get("cat") == (
        "Mine" if pinned else change.get("text")
    )


@given(stories(by_hand=False))
def test_a_pin_holds_against_all_later_talk(story):
    pin = revision(50, position=-1, text="Mine", by_hand=True, pinned=True)
    assert told([*story, pin])["cat"] == "Mine"


@given(stories())
def test_a_deletion_by_hand_removes_even_a_pin(story):
    assert "cat" not in told([*story, revision(50, retired=True, by_hand=True)])


def test_a_pinned_promise_can_still_be_kept():
    promise = revision(1, kind="promise", text="The sea", status="pending")
    pin = revision(2, kind="promise", by_hand=True, pinned=True)
    [block] = resolve([promise, pin, revision(3, kind="promise", status="kept")], EVERYTHING)
    assert (block.text, block.status, block.pinned) == ("The sea", "kept", True)


def test_a_promises_status_is_shown_only_while_the_promise_is():
    story = [revision(1, kind="promise", text="The sea"), revision(2, kind="promise", status="kept")]
    assert resolve(story, without(1)) == []


@given(stories(by_hand=False), lives, st.booleans())
def test_an_edit_holds_whatever_becomes_of_the_story_before_it(story, live, pinned):
    edit = revision(50, text="Mine", by_hand=True, pinned=pinned, complete=True, anchor=Numbers([(0, 20)]))
    [block] = [each for each in resolve([*story, edit], live) if each.key == "cat"]
    assert (block.text, block.pinned, block.edit) == ("Mine", pinned, edit)


@pytest.mark.parametrize(
    ("kind", "status"), [("scene", None), ("direction", None), ("promise", "standing"), ("promise", "lapsed")]
)
def test_a_later_kind_or_status_travels_as_one_that_the_first_release_reads(kind, status):
    sent = revision(1, key=f"{kind}:a", kind=kind, status=status, text="x")
    wire = sent.model_dump(mode="json", exclude_defaults=True)
    assert (wire["kind"] in get_args(FirstKind), wire.get("status", "kept") in get_args(FirstStatus)) == (
        True,
        True,
    )
    assert Revision.model_validate(wire) == Revision.model_validate_json(sent.model_dump_json()) == sent


def test_an_edited_detail_keeps_its_place_in_the_story():
    details = [revision(at, key=f"detail {at}", kind="detail", text=f"text {at}") for at in (1, 2)]
    edit = revision(9, key="detail 1", kind="detail", text="edited", by_hand=True)
    assert [block.text for block in resolve([*details, edit], EVERYTHING)] == ["edited", "text 2"]
