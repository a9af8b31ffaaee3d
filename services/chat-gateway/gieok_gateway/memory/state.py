"""What a timeline remembers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from uuid import UUID

from gieok_contracts.memory import Block, Revision, resolve
from gieok_contracts.narrative import parents
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.catalog.preferences.schemas import ChatSettings
from gieok_gateway.story.affinity import Curve


@dataclass(frozen=True)
class Stored:
    """A batch that the writer has answered."""

    number: int
    messages: Numbers
    position: int
    at: datetime
    affinity_change: float
    revisions: Sequence[Revision]
    interim: bool = False
    """It has only quotations, until the model answers."""


@dataclass(frozen=True, eq=False)
class Memory:
    """Immutable, so that what is worked out from it can be kept until the next batch or retraction."""

    batches: Mapping[int, Stored] = field(default_factory=dict)
    histories: Mapping[str, Sequence[Revision]] = field(default_factory=dict)
    by_key: Mapping[str, Block] = field(default_factory=dict)
    covered: Numbers = NOTHING
    """The batches, and the messages that they summarize."""
    sources: Numbers = NOTHING
    """At least all that it depends on."""
    _curves: dict[int, Curve] = field(default_factory=dict, init=False)

    def advanced(self, live: Numbers, arrived: Sequence[Stored] = ()) -> Memory:
        """A number that has left never returns, so what is invisible once can be dropped for good."""
        gone = self.sources - live
        arrived = [batch for batch in arrived if batch.number in live]
        if not gone and not arrived:
            return self
        batches = {number: batch for number, batch in self.batches.items() if not gone or number in live}
        replaced = {batch.number for batch in arrived} & batches.keys()
        batches.update((batch.number, batch) for batch in arrived)

        changed: dict[str, list[Revision]] = {}
        for key, history in self.histories.items() if gone or replaced else ():
            kept = [each for each in history if each.batch not in replaced and each.sources <= live]
            if len(kept) < len(history):
                changed[key] = kept
        new = [each for batch in arrived for each in batch.revisions if each.sources <= live]
        for revision in new:
            changed.setdefault(revision.key, list(self.histories.get(revision.key, ()))).append(revision)

        by_key = {key: block for key, block in self.by_key.items() if key not in changed}
        by_key |= {block.key: block for block in resolve(_all(changed.values()), live)}
        covered = _covered(batches.values()) if gone else self.covered | _covered(arrived)
        sources = Numbers.union([self.sources - gone, covered, *(each.sources for each in new)])
        return Memory(batches, {**self.histories, **changed}, by_key, covered, sources)

    @cached_property
    def size(self) -> int:
        """In revisions."""
        return sum(len(batch.revisions) for batch in self.batches.values())

    @cached_property
    def blocks(self) -> list[Block]:
        """In story order."""
        return sorted(self.by_key.values(), key=lambda block: (block.position, block.key))

    @cached_property
    def revisions(self) -> dict[UUID, Revision]:
        return {each.id: each for each in _all(self.histories.values())}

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
        edited = Numbers.union(each.anchor | each.mutes for each in edits)
        return sum(batch.interim and not batch.messages & edited for batch in self.batches.values())

    def current(self, revision_ids: Iterable[UUID]) -> list[Block]:
        """The blocks that these revisions give their text to. The superseded and the withdrawn give none."""
        told = (self.revisions[each] for each in revision_ids if each in self.revisions)
        return [block for each in told if (block := self.by_key.get(each.key)) and block.revision is each]

    @cached_property
    def _times(self) -> dict[int, datetime]:
        return {batch.position: batch.at for batch in self.batches.values() if batch.messages}

    def when(self, block: Block) -> datetime:
        """When the last of it was said, or it was added by hand."""
        said = self._times.get(block.position) if block.sources else None
        return said or self.batches[block.revision.batch].at

    def curve(self, settings: ChatSettings) -> Curve:
        if (start := settings.start_affinity_level) not in self._curves:
            changes = ((each.position, each.affinity_change) for each in self.batches.values())
            self._curves[start] = Curve(start, changes)
        return self._curves[start]


def _all(histories: Iterable[Sequence[Revision]]) -> Iterable[Revision]:
    return (revision for history in histories for revision in history)


def _covered(batches: Iterable[Stored]) -> Numbers:
    return Numbers(
        span for each in batches for span in ((each.number, each.number + 1), *each.messages.spans)
    )
