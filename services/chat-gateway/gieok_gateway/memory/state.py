"""Holds what one timeline remembers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from uuid import UUID

from gieok_contracts.anchors import edited_windows
from gieok_contracts.blocks import in_story_order
from gieok_contracts.memory import Block, Revision
from gieok_contracts.narrative import parents
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_contracts.revision_index import RevisionIndex
from gieok_gateway.catalog.preferences.schemas import ChatSettings
from gieok_gateway.story.affinity import Curve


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
    def muted(self) -> Numbers:
        edits = (batch for batch in self.batches.values() if not batch.messages)
        return Numbers.union(each.mutes for batch in edits for each in batch.revisions)

    @cached_property
    def provisional(self) -> int:
        """Counts the windows that wait for the model. One that was edited by hand is not redone."""
        edits = (each for batch in self.batches.values() if not batch.messages for each in batch.revisions)
        edited = edited_windows(edits)
        return sum(batch.interim and not batch.messages & edited for batch in self.batches.values())

    def current(self, revision_ids: Iterable[UUID]) -> list[Block]:
        """Returns the blocks whose text comes from these revisions. Superseded ones give none."""
        revisions = (self.revisions[each] for each in revision_ids if each in self.revisions)
        return [
            block for each in revisions if (block := self.by_key.get(each.key)) and block.revision is each
        ]

    @cached_property
    def _times(self) -> dict[int, datetime]:
        return {batch.position: batch.at for batch in self.batches.values() if batch.messages}

    def when(self, block: Block) -> datetime:
        """Returns the time of the block's last message, or the time when it was added by hand."""
        said = self._times.get(block.position) if block.sources else None
        return said or self.batches[block.revision.batch].at

    def curve(self, settings: ChatSettings) -> Curve:
        if (start := settings.start_affinity_level) not in self._curves:
            changes = ((each.position, each.affinity_change) for each in self.batches.values())
            self._curves[start] = Curve(start, changes)
        return self._curves[start]


def _covered(batches: Iterable[StoredBatch]) -> Numbers:
    return Numbers(
        span for each in batches for span in ((each.number, each.number + 1), *each.messages.spans)
    )
