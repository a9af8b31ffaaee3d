"""Holds what one timeline remembers."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from uuid import UUID

from gieok_contracts import scenes
from gieok_contracts.blocks import in_story_order
from gieok_contracts.memory import Block, Revision, edited_windows
from gieok_contracts.narrative import parents
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_contracts.revision_index import RevisionIndex
from gieok_gateway.catalog.preferences.schemas import ChatSettings
from gieok_gateway.story.affinity import Curve
from gieok_gateway.story.claims import Claim

UNSUMMARIZED_MESSAGES = 500
"""Of the messages that no summary tells yet, only this many of the newest are read."""


@dataclass(frozen=True)
class StoredBatch:
    """Holds a batch as the gateway stored it from the writer's answer."""

    number: int
    messages: Numbers
    position: int
    at: datetime
    affinity_change: float
    revisions: Sequence[Revision]
    interim: bool = False
    """It has only quotations, until the model answers."""
    retelling: bool = False
    claim: Claim | None = None


@dataclass(frozen=True, eq=False)
class TimelineMemory:
    """It is immutable, so that derived values can be cached until the next batch or retraction."""

    batches: Mapping[int, StoredBatch] = field(default_factory=dict)
    index: RevisionIndex = field(default_factory=RevisionIndex)
    covered: Numbers = NOTHING
    """It holds the numbers of the batches, and of the messages that they summarize."""
    _curves: dict[int, Curve] = field(default_factory=dict, init=False)

    def advanced(self, live: Numbers, arrived: Sequence[StoredBatch] = ()) -> TimelineMemory:
        """Returns the memory for the timeline's current live set, or this very object if nothing changed."""
        new = {batch.number: batch for batch in arrived if batch.number in live}
        if self.covered <= live:
            if not new and self.index.depends_only_on(live):
                return self
            batches, covered = {**self.batches, **new}, self.covered | _covered(new.values())
        else:
            batches = {number: batch for number, batch in self.batches.items() if number in live} | new
            covered = _covered(batches.values())
        index = self.index.advanced(live, {number: batch.revisions for number, batch in new.items()})
        return TimelineMemory(batches, index, covered)

    @property
    def histories(self) -> Mapping[str, Sequence[Revision]]:
        return self.index.histories

    @property
    def by_key(self) -> Mapping[str, Block]:
        return self.index.blocks

    @cached_property
    def size(self) -> int:
        """Counts the revisions."""
        return sum(len(batch.revisions) for batch in self.batches.values())

    @cached_property
    def blocks(self) -> list[Block]:
        """Lists the blocks in story order."""
        return in_story_order(self.by_key.values())

    @cached_property
    def revisions(self) -> dict[UUID, Revision]:
        return {each.id: each for history in self.histories.values() for each in history}

    @cached_property
    def parents(self) -> dict[str, Block]:
        return parents(self.blocks)

    @cached_property
    def children(self) -> dict[str, list[Block]]:
        found = defaultdict(list)
        for key, parent in self.parents.items():
            found[parent.key].append(self.by_key[key])
        return dict(found)

    @cached_property
    def numbers(self) -> Numbers:
        """Returns the numbers of the batches."""
        return Numbers.of(self.batches)

    @cached_property
    def windows(self) -> list[StoredBatch]:
        """Lists the batches that have messages, in story order."""
        return sorted(
            (each for each in self.batches.values() if each.messages), key=lambda each: each.position
        )

    @cached_property
    def told(self) -> Numbers:
        """It is `covered` without the messages whose detail is hidden until it has been told again."""
        hidden = (
            each.batch
            for key, history in self.histories.items()
            if key not in self.by_key
            and history[0].kind == "detail"
            and not any(each.by_hand for each in history)
            for each in history
        )
        return self.covered - Numbers.union(self.batches[number].messages for number in hidden)

    @cached_property
    def claims(self) -> dict[str, list[Claim]]:
        """Maps each key to its claims, oldest first."""
        found = defaultdict(list)
        for number in sorted(number for number, batch in self.batches.items() if batch.claim):
            if claim := self.batches[number].claim:
                found[claim.key].append(claim)
        return dict(found)

    @cached_property
    def all_claims(self) -> list[Claim]:
        return [claim for claims in self.claims.values() for claim in claims]

    def hand_made(self, messages: Numbers, live: Numbers) -> list[Block]:
        """Returns the blocks that came from these messages, and that the user's edits keep without them."""
        claims = (each for each in self.all_claims if not each.deletes and each.origin & messages)
        keys = {each.key for each in claims if not each.lapses or (each.origin - messages) & live}
        return in_story_order(self.by_key[key] for key in keys if key in self.by_key)

    @cached_property
    def edits(self) -> list[Revision]:
        """Lists the revisions that hand edits made."""
        return [each for batch in self.batches.values() if not batch.messages for each in batch.revisions]

    @cached_property
    def secrets(self) -> list[Block]:
        """Lists what the character does not know."""
        return [each for each in self.by_key.values() if each.unknown_to == "character"]

    @cached_property
    def muted(self) -> Numbers:
        """Returns the messages that state what the user took out, or what the character does not know."""
        told = (each for block in self.secrets for each in block.history if each.unknown_to == "character")
        return Numbers.union(
            [
                *(each.mutes for each in self.edits),
                *(each.mutes for each in self.all_claims),
                *(each.stated for each in told),
                *map(self.stating, self.secrets),
            ]
        )

    def stating(self, block: Block) -> Numbers:
        """Returns the messages that are known to state a block."""
        claims = self.claims.get(block.key) if block.edit else None
        return claims[-1].origin if claims else block.revision.stated

    @cached_property
    def has_calendar(self) -> bool:
        """True if the story keeps its own time, so that real dates would contradict it."""
        return bool((scene := self.by_key.get(scenes.KEY)) and scene.has_calendar)

    @cached_property
    def provisional(self) -> int:
        """Counts the windows that wait for the model. One that was edited by hand is not redone."""
        edited = edited_windows(self.edits)
        return sum(batch.interim and not batch.messages & edited for batch in self.batches.values())

    def current(self, revision_ids: Iterable[UUID]) -> list[Block]:
        """Returns the blocks whose text comes from these revisions, if the character may remember them."""
        revisions = (self.revisions[each] for each in revision_ids if each in self.revisions)
        return [
            block
            for each in revisions
            if (block := self.by_key.get(each.key))
            and block.revision is each
            and block.unknown_to != "character"
        ]

    def when(self, block: Block) -> datetime:
        """Returns the time of the block's last message, or the time when it was added by hand."""
        index = bisect_left(self.windows, block.position, key=lambda each: each.position)
        if (block.sources or block.revision.anchor) and self.windows:
            return self.windows[min(index, len(self.windows) - 1)].at
        return self.batches[block.revision.batch].at

    def curve(self, settings: ChatSettings) -> Curve:
        if (start := settings.start_affinity_level) not in self._curves:
            changes = ((each.position, each.affinity_change) for each in self.batches.values())
            points = sorted(
                (each for each in self.by_key.values() if each.revision.affinity_level),
                key=lambda each: each.importance,
            )
            self._curves[start] = Curve(
                start, changes, {each.position: each.revision.affinity_level or 1 for each in points}
            )
        return self._curves[start]


def _covered(batches: Iterable[StoredBatch]) -> Numbers:
    return Numbers(
        span for each in batches for span in ((each.number, each.number + 1), *each.messages.spans)
    )
