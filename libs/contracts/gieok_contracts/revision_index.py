"""Keeps the blocks of one timeline up to date, without resolving every key again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gieok_contracts.blocks import resolve_key
from gieok_contracts.memory import Block, Revision
from gieok_contracts.numbers import NOTHING, Numbers


@dataclass(frozen=True, eq=False)
class RevisionIndex:
    """Holds what `resolve` would return for the newest edition of every batch that it was given.

    It is immutable. It drops a revision for good once that is invisible, because a number that has left a
    timeline never returns. Another timeline therefore needs an index of its own.
    """

    histories: Mapping[str, Sequence[Revision]] = field(default_factory=dict)
    """Each key maps to its visible revisions, in the order of their arrival."""
    blocks: Mapping[str, Block] = field(default_factory=dict)
    changed: frozenset[str] = frozenset()
    """These keys were resolved again by the step that made this index."""
    _batches: frozenset[int] = frozenset()
    _sources: Numbers = NOTHING
    """It holds at least the sources of every revision in `histories`."""

    def depends_only_on(self, live: Numbers) -> bool:
        """True if every revision that it holds is sure to be visible in this live set."""
        return self._sources <= live

    def advanced(self, live: Numbers, arrived: Mapping[int, Sequence[Revision]]) -> RevisionIndex:
        """Returns the index for the timeline's current live set.

        `arrived` maps the number of each new batch to its revisions. They replace any earlier edition.
        """
        gone, replaced = self._sources - live, self._batches.intersection(arrived)
        changed: dict[str, list[Revision]] = {}
        for key, history in self.histories.items() if gone or replaced else ():
            kept = [each for each in history if each.batch not in replaced and each.sources <= live]
            if len(kept) < len(history):
                changed[key] = kept
        new = [each for revisions in arrived.values() for each in revisions if each.sources <= live]
        for revision in new:
            if revision.key not in changed:
                changed[revision.key] = list(self.histories.get(revision.key, ()))
            changed[revision.key].append(revision)

        histories, blocks = {**self.histories, **changed}, dict(self.blocks)
        for key, history in changed.items():
            if block := resolve_key(history):
                blocks[key] = block
            else:
                blocks.pop(key, None)
            if not history:
                del histories[key]
        sources = Numbers.union([self._sources - gone if gone else self._sources, *(r.sources for r in new)])
        return RevisionIndex(histories, blocks, frozenset(changed), self._batches.union(arrived), sources)
