"""Defines revisions of memory, the changes that a user asks for, and the blocks that result.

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
    """A revision sets or retires one key.

    It is visible in a timeline while all its sources are live there.
    """

    id: UUID
    batch: int
    """This is the number of the window or hand edit that produced it."""
    key: str
    kind: Kind
    position: int
    sources: Numbers
    text: str | None = None
    """None leaves the text as it is: the revision only retires the key, settles a promise or pins."""
    matters_when: str | None = None
    """These words name situations that the text bears on. Recall searches them, and no prompt shows them."""
    retired: bool = False
    importance: int | None = None
    status: PromiseStatus | None = None
    due: date | None = None
    turns: int = 0
    """A detail, an episode or an arc covers this many turns."""
    by_hand: bool = False
    pinned: bool = False
    anchor: Numbers = NOTHING
    """A hand edit's block came from these windows. The edit holds while one of them yields the key."""
    mutes: Numbers = NOTHING
    """A hand edit keeps these messages out of recall."""


class Change(Contract):
    """A change is a user's edit of one block. A field that is None stays as it is."""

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
    """An added block is about these messages, and is removed when one of them is."""
    position: int | None = None
    """An added block takes this position in the story. None puts it at the end."""


@dataclass(frozen=True, slots=True)
class Block:
    """A block is the current value of one key."""

    revision: Revision
    """This revision gave the block its text."""
    text: str
    sources: Numbers
    position: int
    importance: int
    status: PromiseStatus | None
    due: date | None
    pinned: bool
    history: Sequence[Revision]
    """These are the key's revisions that are in force, oldest first."""

    @property
    def key(self) -> str:
        return self.revision.key

    @property
    def kind(self) -> Kind:
        return self.revision.kind
