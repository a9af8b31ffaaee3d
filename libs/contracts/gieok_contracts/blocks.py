"""Turns revisions into blocks.

A revision is visible in a timeline while all its sources are live there. A key's block is what its visible
revisions say when they are applied in story order.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gieok_contracts import scenes
from gieok_contracts.memory import DEFAULT_IMPORTANCE, OPEN, Block, PromiseStatus, Revision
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
    history = sorted(visible, key=lambda each: (each.position, each.by_hand, each.batch, each.id))
    block: Block | None = None
    for each in history:
        if each.by_hand:
            block = None if each.retired else _edited(block, each, history)
        elif each.retired:
            block = block if block and _outlasts(block, each) else None
        elif each.text and not (block and block.pinned):
            block = _retold(block, each, each.text, history)
        elif block and each.status and not each.text:
            block = replace(block, status=_status(block, each))
    return block


def _block(revision: Revision, text: str, sources: Numbers, history: Sequence[Revision]) -> Block:
    return Block(
        revision,
        text,
        sources,
        revision.told_at or revision.position,
        revision.importance or DEFAULT_IMPORTANCE,
        revision.status,
        revision.due,
        False,
        history,
        revision.when,
        revision.unknown_to,
    )


def _outlasts(block: Block, retirement: Revision) -> bool:
    """A detail is retired only in the words that it had then, so that it can be told again."""
    return block.pinned or (block.kind == "detail" and not block.sources <= retirement.sources)


def _status(block: Block, revision: Revision) -> PromiseStatus | None:
    """A standing promise is not used up by being kept."""
    stands = block.status == "standing" and revision.status in ("kept", "pending")
    return block.status if stands else revision.status


def _retold(old: Block | None, revision: Revision, text: str, history: Sequence[Revision]) -> Block:
    """Gives a model's new text. An open promise keeps its date, and a scene the parts that are not named."""
    new = _block(revision, text, revision.sources, history)
    if old and old.kind == "scene":
        return replace(new, text=scenes.updated(old.text, text))
    if old and old.status in OPEN:
        dated = new if new.due or new.when else old
        return replace(new, status=_status(old, revision), due=dated.due, when=dated.when)
    return new


def _edited(block: Block | None, edit: Revision, history: Sequence[Revision]) -> Block | None:
    if block is None and edit.text:
        block = _block(edit, edit.text, NOTHING, history)
    if block is None:
        return None
    if edit.text and not (edit.keeps_text and edit.text == block.text):
        block = replace(block, revision=edit, text=edit.text)
    if edit.complete:
        block = replace(block, due=edit.due, when=edit.when, unknown_to=edit.unknown_to)
    return replace(
        block,
        importance=edit.importance or block.importance,
        status=edit.status or block.status,
        due=edit.due or block.due,
        pinned=edit.pinned,
    )
