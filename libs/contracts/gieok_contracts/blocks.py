"""Turns revisions into blocks.

A revision is visible in a timeline while all its sources are live there. A key's block is what its visible
revisions say when they are applied in story order.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date

from gieok_contracts.anchors import anchored_revision
from gieok_contracts.memory import DEFAULT_IMPORTANCE, Block, Revision
from gieok_contracts.numbers import NOTHING, Numbers


def resolve(revisions: Iterable[Revision], live: Numbers) -> list[Block]:
    """Returns the blocks of the timeline that has this live set, in story order."""
    visible = defaultdict(list)
    for revision in revisions:
        if revision.sources <= live:
            visible[revision.key].append(revision)
    return in_story_order(filter(None, map(resolve_key, visible.values())))


def in_story_order(blocks: Iterable[Block]) -> list[Block]:
    return sorted(blocks, key=lambda block: (block.position, block.key))


def resolve_key(visible: Sequence[Revision]) -> Block | None:
    """Returns the block that one key's visible revisions give, or None if they leave it without a value."""
    history = sorted(
        (each for each in visible if not each.anchor or anchored_revision(each, visible)),
        key=lambda each: (each.position, each.by_hand, each.batch, each.id),
    )
    block: Block | None = None
    for each in history:
        if block and block.pinned and not each.by_hand:
            block = replace(block, status=each.status) if each.status and not each.text else block
        elif each.retired:
            block = None
        elif each.by_hand:
            block = _edited(block, each, history)
        elif each.text:
            due = block.due if block and block.status == "pending" else None
            block = _block(each, each.text, each.sources, history, due)
        elif block:
            block = replace(block, status=each.status)
    return block


def _block(
    revision: Revision, text: str, sources: Numbers, history: Sequence[Revision], due: date | None = None
) -> Block:
    """Makes a block from a revision that has text. It keeps `due` if the revision names no date."""
    importance, due = revision.importance or DEFAULT_IMPORTANCE, revision.due or due
    return Block(revision, text, sources, revision.position, importance, revision.status, due, False, history)


def _edited(block: Block | None, edit: Revision, history: Sequence[Revision]) -> Block | None:
    # The edit applies to the block that the user saw, not to what a job in flight made of it afterwards.
    if edit.anchor and not (block and block.sources & edit.anchor):
        seen = anchored_revision(edit, history)
        block = _block(seen, seen.text, seen.sources, history) if seen and seen.text else block
    if block is None and edit.text:
        block = _block(edit, edit.text, NOTHING, history)
    return block and replace(
        block,
        revision=edit if edit.text else block.revision,
        text=edit.text or block.text,
        importance=edit.importance or block.importance,
        status=edit.status or block.status,
        due=edit.due or block.due,
        pinned=edit.pinned,
    )
