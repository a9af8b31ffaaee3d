"""Ties a hand edit to the messages that its block came from.

An edit depends on the story in one of three ways:

- A block that the user added depends on nothing, unless the change names the messages that it is about.
- An edited summary still describes its messages. They become the edit's sources, so it goes with any of them.
- Any other edit has an *anchor*: the sources of the block that it changed. The edit is in force while a live
  window that overlaps the anchor yields the same key, so it survives a repair that finds the key again. Once
  no such window does, or still may, the edit is an *orphan* and leaves the timeline.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from gieok_contracts.memory import Block, Change, Revision
from gieok_contracts.narrative import dependencies
from gieok_contracts.numbers import NOTHING, Numbers


class Anchoring(NamedTuple):
    """Holds the fields of a `Revision` that tie a hand edit to the story."""

    sources: Numbers
    anchor: Numbers
    mutes: Numbers


class AnchoredEdit(NamedTuple):
    number: int
    key: str
    anchor: Numbers


class WindowResult(NamedTuple):
    """Says which keys a window has yielded."""

    number: int
    messages: Numbers
    keys: Collection[str]
    final: bool
    """It is False while the window waits for a model, which may yet find other keys."""


def anchoring(number: int, change: Change, block: Block | None) -> Anchoring:
    """Decides what the edit with this number depends on. `block` is None if the change adds one."""
    sources = Numbers.of([number]) | change.about
    if block is None:
        return Anchoring(sources, NOTHING, NOTHING)
    anchor, compressed = NOTHING, change.kind in ("episode", "arc")
    by_model = [each for each in block.history if each.text and not each.by_hand]
    if change.retire:
        # Once no window yields the key there is nothing left to delete, and the key itself can be purged.
        has_own_text = any(each.by_hand and each.text and not each.anchor for each in block.history)
        if not compressed and not has_own_text:
            anchor = Numbers.union(each.sources for each in by_model)
    elif compressed or (change.kind == "detail" and change.text):
        sources |= dependencies(block)
    elif block.sources:
        repeats = (each.sources for each in by_model if each.text == by_model[-1].text)
        anchor = Numbers.union([block.sources, *repeats])
    muting = not compressed and change.kind != "speech" and (change.text or change.retire)
    return Anchoring(sources, anchor, block.sources if muting else NOTHING)


def anchored_revision(edit: Revision, visible: Sequence[Revision]) -> Revision | None:
    """Finds the model's latest text within an edit's anchor, among the visible revisions of the edit's key.

    An edit that has an anchor is in force only while there is one.
    """
    found = [each for each in visible if each.text and not each.by_hand and each.sources & edit.anchor]
    return max(found, key=lambda each: each.position, default=None)


def orphans(edits: Iterable[AnchoredEdit], windows: Iterable[WindowResult], live: Numbers) -> Numbers:
    """Returns the numbers of the live edits whose key no live window in their anchor yields, or still may."""
    undecided, yielding = [], defaultdict(list)
    for window in windows:
        if window.number in live:
            if not window.final:
                undecided.append(window.messages)
            for key in window.keys:
                yielding[key].append(window.messages)
    waiting = Numbers.union(undecided)
    return Numbers.of(
        edit.number
        for edit in edits
        if edit.number in live and not any(edit.anchor & each for each in (waiting, *yielding[edit.key]))
    )


def edited_windows(revisions: Iterable[Revision]) -> Numbers:
    """Returns the sources of the blocks that these revisions changed by hand.

    Such a window is never redone, because a model would find other keys and so undo the edit.
    """
    return Numbers.union(numbers for each in revisions for numbers in (each.anchor, each.mutes))
