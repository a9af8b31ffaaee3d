"""Revisions of memory, the changes that a user asks for, and the blocks that result.

A *story* is a timeline and all its forks. They draw numbers from one counter: for each message, each
window that is summarized and each edit by hand. A timeline is the set of numbers that are live in it,
so forks share every revision and index row, and each sees only what its own live set allows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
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
