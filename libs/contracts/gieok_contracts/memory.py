"""Defines revisions of memory, the changes that a user asks for, and the blocks that result.

A *story* is a timeline and all its forks. They draw numbers from one counter: for each message, each
window that is summarized and each edit by hand. A timeline is the set of numbers that are live in it,
so forks share every revision and index row, and each sees only what its own live set allows.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, Literal, Self
from uuid import UUID

from pydantic import PlainSerializer, TypeAdapter, WithJsonSchema, model_validator

from gieok_contracts import scenes
from gieok_contracts.base import Contract
from gieok_contracts.numbers import NOTHING, Numbers

FirstKind = Literal["profile", "speech", "fact", "promise", "turning_point", "detail", "episode", "arc"]
Kind = Literal[FirstKind, "scene", "direction"]
FirstStatus = Literal["pending", "kept", "cancelled"]
LaterStatus = Literal["standing", "lapsed"]
PromiseStatus = Literal[FirstStatus, LaterStatus]
Party = Literal["character", "user"]

NARRATIVE: tuple[Kind, ...] = ("detail", "episode", "arc")
ROLLUPS = NARRATIVE[1:]
OPEN: tuple[PromiseStatus, ...] = ("pending", "standing")
DEFAULT_IMPORTANCE = 5
IN_COMPANY = "_in_company"
"""The key of a way of speaking ends in this if it holds only in front of others."""

# Release 0.1.0 reads only the values that it knew. A later one travels as the nearest of those.
_NEAREST = {"scene": "fact", "direction": "fact", "standing": "pending", "lapsed": "cancelled"}


def _sent_as(first: Any) -> tuple[PlainSerializer, WithJsonSchema]:
    nearest = PlainSerializer(lambda value: _NEAREST.get(value, value), when_used="json")
    return nearest, WithJsonSchema(TypeAdapter(first).json_schema())


def kind_of(key: str) -> str:
    return key.partition(":")[0]


class Statement(Contract):
    """A revision and a change both say this much about a block."""

    key: str | None = None
    kind: Annotated[Kind, *_sent_as(FirstKind)]
    """A scene or a direction travels as a fact, and is known by its key."""
    text: str | None = None
    importance: int | None = None
    status: Annotated[PromiseStatus, *_sent_as(FirstStatus)] | None = None
    later_status: LaterStatus | None = None
    """It carries a status that `status` cannot. Code reads and sets only `status`."""
    due: date | None = None
    when: str | None = None
    """These words say when a promise is due, or until when a fact holds."""
    unknown_to: Party | None = None
    turns: int = 0
    """A detail, an episode or an arc covers this many turns."""
    complete: bool = False
    """A hand edit gives every field, so that None clears one and the edit needs no other revision."""
    keeps_text: bool = False
    """A hand edit's text is a copy of what the block said already."""
    told_at: int | None = None
    """A hand edit's block stood at this position in the story."""
    anchor: Numbers = NOTHING
    """A hand edit's block told this part of the story. The edit stays when those numbers leave."""
    matters_when: str | None = None
    """These words name situations that the text bears on. Recall searches them, and no prompt shows them."""
    title: str | None = None
    """These few words stand for a turning point when there is no room for its text."""
    affinity_level: int | None = None
    """A turning point left the character's affinity at this level."""

    @model_validator(mode="after")
    def _with_later_values(self) -> Self:
        if self.kind == "fact" and (kind := kind_of(self.key or "")) in ("scene", "direction"):
            vars(self)["kind"] = kind
        if status := self.later_status or (self.status in _NEAREST and self.status):
            vars(self).update(status=status, later_status=status)
        return self


class Revision(Statement):
    """A revision sets or retires one key. Without text it only retires the key or settles a promise.

    It is visible in a timeline while all its sources are live there.
    """

    id: UUID
    batch: int
    """This is the number of the window or hand edit that produced it."""
    key: str
    position: int
    sources: Numbers
    stated: Numbers = NOTHING
    """These of its sources have the words of its text."""
    words: tuple[int, ...] = ()
    """This is the fingerprint of the text that it settles or retires, by which a repair finds the key."""
    retired: bool = False
    by_hand: bool = False
    pinned: bool = False
    mutes: Numbers = NOTHING
    """A hand edit of release 0.1.0 keeps these messages out of recall."""


class Change(Statement):
    """A change is a user's edit of one block. Unless it is `complete`, None leaves a field as it is."""

    retire: bool = False
    pinned: bool | None = None
    about: Numbers = NOTHING
    """An imported summary is about these messages, and is removed when one of them is."""
    position: int | None = None
    """An imported summary takes this position in the story. None puts it at the end."""
    hides: list[UUID] = []
    """These revisions are details that tell what the change corrects or deletes."""
    replaces: Numbers = NOTHING
    """These earlier edits are about to be withdrawn. What they hid must stay hidden."""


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
    """These are the key's visible revisions, oldest first."""
    when: str | None = None
    unknown_to: Party | None = None

    @property
    def key(self) -> str:
        return self.revision.key

    @property
    def kind(self) -> Kind:
        return self.revision.kind

    @property
    def edit(self) -> Revision | None:
        """Returns the hand edit that makes the block the user's own, unless later talk changed its text."""
        told = (each for each in reversed(self.history) if each.text and (each.by_hand or not self.pinned))
        return last if (last := next(told, None)) and last.by_hand else None

    @property
    def has_calendar(self) -> bool:
        """True for the scene of a story that keeps its own time."""
        dated = False
        for each in self.history if self.kind == "scene" else ():
            dated = not each.retired and (dated or scenes.DATE in (each.text or ""))
        return dated


def edited_windows(revisions: Iterable[Revision]) -> Numbers:
    """Returns the sources of the blocks that these revisions changed by hand, and of the details they hide.

    Quotations in such a window are never redone, because that would undo what the user did.
    """
    edits = [each for each in revisions if each.kind not in ROLLUPS]
    hidden = (each.sources for each in edits if each.retired and not each.by_hand and each.kind == "detail")
    return Numbers.union([*hidden, *(numbers for each in edits for numbers in (each.anchor, each.mutes))])
