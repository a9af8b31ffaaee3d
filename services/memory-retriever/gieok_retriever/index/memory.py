"""Holds a story's batches of memory, and finds the blocks and tags that a timeline sees of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np

from gieok_contracts.memory import NARRATIVE, Revision
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_contracts.revision_index import RevisionIndex
from gieok_retriever.arrays import Floats, Ints, Mask
from gieok_retriever.index.keywords import KeywordIndex

REVISION_BYTES = 2500  # A revision takes about this much as Python objects.


@dataclass(frozen=True)
class Batch:
    number: int
    sources: Numbers
    revisions: Sequence[Revision]


class Entry(NamedTuple):
    """An entry holds what ranking needs of one block. Entries sort in story order."""

    position: int
    key: str
    row: int
    importance: int
    pinned: bool
    is_statement: bool


@dataclass(frozen=True)
class VisibleMemory:
    """Holds the blocks and tags that one timeline sees."""

    entries: Mapping[str, Entry] = field(default_factory=dict)
    rows: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    """The visible blocks have these rows in `keywords`, in story order. The next three arrays match it."""
    importance: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    pinned: Mask = field(default_factory=lambda: np.zeros(0, np.bool_))
    is_statement: Mask = field(default_factory=lambda: np.zeros(0, np.bool_))
    """It marks the blocks that say one thing, as a fact does and a summary does not."""
    hidden: Sequence[UUID] = ()
    """These revisions give no visible block its text."""
    tags_rows: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    """The live windows that have tags have these rows in `tags`."""
    tagged: Ints = field(default_factory=lambda: np.zeros((0, 2), np.int64))
    """Each pair is a message's number and its window's place in `tags_rows`."""


class _View(NamedTuple):
    """Records what one timeline saw of the first `batches` batches, so that its next recall can go on."""

    batches: int = 0
    replaced: int = 0
    """This many of them were older editions."""
    present: Numbers = NOTHING
    """These sources of those batches were live."""
    absent: Numbers = NOTHING
    """These were not."""
    revisions: RevisionIndex = RevisionIndex()
    visible: VisibleMemory = VisibleMemory()


@dataclass
class MemoryIndex:
    """Holds a story's batches for all its timelines. Nothing changes but the view that was asked for last."""

    batches: Sequence[Batch] = ()
    """Every edition is here in order of arrival, and its place is its row in `tags`."""
    newest: Mapping[int, int] = field(default_factory=dict)
    """A batch's number maps to the place of its newest edition."""
    revisions: Sequence[Revision] = ()
    """A revision stands at its row in `keywords`."""
    row_of: Mapping[UUID, int] = field(default_factory=dict)
    keywords: KeywordIndex = field(default_factory=KeywordIndex)
    tags: KeywordIndex = field(default_factory=KeywordIndex)
    sources: Numbers = NOTHING
    """It holds every number that bears on what is visible."""
    _last: _View = field(default_factory=_View)

    @cached_property
    def nbytes(self) -> int:
        return self.keywords.nbytes + self.tags.nbytes + REVISION_BYTES * len(self.revisions)

    def plus(self, rows: Sequence[Any]) -> MemoryIndex:
        """Adds batches as the database returns them. An older edition keeps its rows, unseen."""
        if not rows:
            return self
        added = [
            Batch(number, Numbers.read(sources), list(map(Revision.model_validate_json, outlines)))
            for number, sources, _, outlines, _ in rows
        ]
        new = [each for batch in added for each in batch.revisions]
        sources = [each.sources for each in added] + [each.sources for each in new]
        return MemoryIndex(
            [*self.batches, *added],
            {**self.newest, **{each.number: place for place, each in enumerate(added, len(self.batches))}},
            [*self.revisions, *new],
            {**self.row_of, **{each.id: row for row, each in enumerate(new, len(self.revisions))}},
            self.keywords.plus([terms for *_, each in rows for terms in each]),
            self.tags.plus([each[2] for each in rows]),
            self.sources | Numbers.union(sources),
            self._last,
        )

    def visible(self, live: Numbers) -> VisibleMemory:
        """Returns what the timeline with this live set sees. It goes on from the last view if it can."""
        last = self._last
        if live & last.absent:  # A number that has left never returns, so this is another timeline.
            last = _View()
        if last.batches < len(self.batches) or not last.present <= live:
            self._last = last = self._advanced(last, live)
        return last.visible

    def cosines(self, visible: VisibleMemory, nearest: Mapping[UUID, float]) -> Floats:
        """Returns the cosine of each visible block that is among the nearest, and NaN for the others."""
        by_row = np.full(len(self.revisions), np.nan, np.float32)
        known = nearest.keys() & self.row_of.keys()
        by_row[[self.row_of[each] for each in known]] = [nearest[each] for each in known]
        return by_row[visible.rows]

    def _advanced(self, last: _View, live: Numbers) -> _View:
        index = last.revisions.advanced(
            live, {each.number: each.revisions for each in self.batches[last.batches :]}
        )
        entries = dict(last.visible.entries)
        for key in index.changed:
            if block := index.blocks.get(key):
                row = self.row_of[block.revision.id]
                entries[key] = Entry(
                    block.position, key, row, block.importance, block.pinned, block.kind not in NARRATIVE
                )
            else:
                entries.pop(key, None)
        ordered = sorted(entries.values())
        rows = np.array([each.row for each in ordered], np.int64)
        current = np.fromiter(self.row_of.values(), np.int64)  # A new edition may use an id again.
        visible = VisibleMemory(
            entries,
            rows,
            np.array([each.importance for each in ordered], np.int64),
            np.array([each.pinned for each in ordered], np.bool_),
            np.array([each.is_statement for each in ordered], np.bool_),
            [self.revisions[row].id for row in current[~np.isin(current, rows)].tolist()],
            *self._tagged(last, live),
        )
        return _View(
            len(self.batches), self._replaced, self.sources & live, self.sources - live, index, visible
        )

    def _tagged(self, last: _View, live: Numbers) -> tuple[Ints, Ints]:
        """Returns `tags_rows` and `tagged`. It extends those of the last view if no window is gone."""
        if not last.present <= live or self._replaced > last.replaced:
            last = _View()
        known = last.visible.tags_rows
        rows = [
            row
            for row, batch in enumerate(self.batches[last.batches :], last.batches)
            if self.tags.lengths[row] and self.newest[batch.number] == row and batch.sources <= live
        ]
        tagged = [
            (number, place)
            for place, row in enumerate(rows, len(known))
            for number in self.batches[row].sources
        ]
        return (
            np.append(known, np.array(rows, np.int64)),
            np.vstack([last.visible.tagged, np.array(tagged, np.int64).reshape(-1, 2)]),
        )

    @property
    def _replaced(self) -> int:
        return len(self.batches) - len(self.newest)
