"""Revisions of memory, and the one rule that turns them into blocks.

A *story* is a timeline and all its forks. They draw numbers from one counter: for each message, each
window that is summarized and each edit by hand. A timeline is the set of numbers that are live in it,
so forks share every revision and index row, and each sees only what its own live set allows.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal
from uuid import UUID

from gieok_contracts.base import Contract
from gieok_contracts.numbers import NOTHING, Numbers

PermanentKind = Literal["profile", "speech", "fact", "promise", "turning_point"]
Kind = Literal[PermanentKind, "detail", "episode", "arc"]
PromiseStatus = Literal["pending", "kept", "cancelled"]

NARRATIVE: tuple[Kind, ...] = ("detail", "episode", "arc")
DEFAULT_IMPORTANCE = 5


class Revision(Contract):
    """Sets or retires one key. It is visible in a timeline while all its sources are live there."""

    id: UUID
    batch: int
    """The number of the window or hand edit that produced it."""
    key: str
    kind: Kind
    position: int
    sources: Numbers
    text: str | None = None
    """None leaves the text as it is: the revision only retires the key, settles a promise or pins."""
    retired: bool = False
    importance: int | None = None
    status: PromiseStatus | None = None
    due: date | None = None
    turns: int = 0
    """How many turns a narrative block tells."""
    by_hand: bool = False
    pinned: bool = False
    anchor: Numbers = NOTHING
    """The windows that gave the block which a hand edit changed. It holds while one still yields the key."""
    mutes: Numbers = NOTHING
    """Messages that a hand edit keeps out of verbatim recall."""


class Change(Contract):
    """What is None stays as it is."""

    key: str | None = None
    """None adds a block."""
    kind: Kind
    text: str | None = None
    retire: bool = False
    pinned: bool | None = None
    importance: int | None = None
    status: PromiseStatus | None = None
    due: date | None = None
    about: Numbers = NOTHING
    """The messages that an added block tells of, if it has to go when one of them does."""
    position: int | None = None
    """Where in the story an added block stands, if not at the end."""


@dataclass(frozen=True, slots=True)
class Block:
    """What one key says now."""

    revision: Revision
    """The revision that gave the text."""
    text: str
    sources: Numbers
    position: int
    importance: int
    status: PromiseStatus | None
    due: date | None
    pinned: bool
    history: Sequence[Revision]
    """Every revision of the key that is in force, oldest first."""

    @property
    def key(self) -> str:
        return self.revision.key

    @property
    def kind(self) -> Kind:
        return self.revision.kind


def resolve(revisions: Iterable[Revision], live: Numbers) -> list[Block]:
    """The blocks of a timeline, in story order."""
    blocks = (_value(history) for history in in_force(revisions, live).values())
    return sorted((block for block in blocks if block), key=lambda block: (block.position, block.key))


def in_force(revisions: Iterable[Revision], live: Numbers) -> dict[str, list[Revision]]:
    """Each key's visible revisions in story order, without hand edits whose block is gone."""
    visible = defaultdict(list)
    for revision in revisions:
        if revision.sources <= live:
            visible[revision.key].append(revision)
    return {
        key: sorted(
            (each for each in history if not each.anchor or _anchored(each, history)),
            key=lambda each: (each.position, each.by_hand, each.batch, each.id),
        )
        for key, history in visible.items()
    }


def _anchored(edit: Revision, history: Sequence[Revision]) -> Revision | None:
    """What the model now makes of the window whose block was edited."""
    found = [each for each in history if each.text and not each.by_hand and each.sources & edit.anchor]
    return max(found, key=lambda each: each.position, default=None)


def _value(history: Sequence[Revision]) -> Block | None:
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
            block = _told(each, each.text, each.sources, history, due)
        elif block:
            block = replace(block, status=each.status)
    return block


def _told(
    revision: Revision, text: str, sources: Numbers, history: Sequence[Revision], due: date | None = None
) -> Block:
    """`due` stands in if the revision names no date."""
    importance, due = revision.importance or DEFAULT_IMPORTANCE, revision.due or due
    return Block(revision, text, sources, revision.position, importance, revision.status, due, False, history)


def _edited(block: Block | None, edit: Revision, history: Sequence[Revision]) -> Block | None:
    # The edit is of the block that the user saw, not of what a job in flight made of it afterwards.
    if edit.anchor and not (block and block.sources & edit.anchor):
        seen = _anchored(edit, history)
        block = _told(seen, seen.text, seen.sources, history) if seen and seen.text else block
    if block is None and edit.text:
        block = _told(edit, edit.text, NOTHING, history)
    return block and replace(
        block,
        revision=edit if edit.text else block.revision,
        text=edit.text or block.text,
        importance=edit.importance or block.importance,
        status=edit.status or block.status,
        due=edit.due or block.due,
        pinned=edit.pinned,
    )
