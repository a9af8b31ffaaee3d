"""A story's batches of memory, and the blocks and tags that a timeline sees of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np

from gieok_contracts.memory import Revision, resolve
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_retriever.arrays import Ints, Mask
from gieok_retriever.index.keywords import Keywords

REVISION_BYTES = 2500  # as Python objects


@dataclass(frozen=True)
class Batch:
    sources: Numbers
    tags_row: int
    revisions: Sequence[Revision]


class Entry(NamedTuple):
    """Of a block. Entries sort in story order."""

    position: int
    key: str
    row: int
    importance: int
    pinned: bool


@dataclass(frozen=True)
class Visible:
    entries: Mapping[str, Entry] = field(default_factory=dict)
    rows: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    """Of the blocks in the keywords, in story order. The next two arrays follow it."""
    importance: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    pinned: Mask = field(default_factory=lambda: np.zeros(0, np.bool_))
    hidden: Sequence[UUID] = ()
    """Every other revision."""
    tags_rows: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    """Of the windows that are intact and have tags."""
    tagged: Ints = field(default_factory=lambda: np.zeros((0, 2), np.int64))
    """Pairs of a message's number and its window's place in `tags_rows`."""


class _Answer(NamedTuple):
    """What a live set saw of the first so many batches, which have these sources."""

    batches: int = 0
    sources: Numbers = NOTHING
    live: Numbers = NOTHING
    visible: Visible = Visible()


@dataclass
class Memory:
    """Only its last answer ever changes."""

    batches: Mapping[int, Batch] = field(default_factory=dict)
    histories: Mapping[str, Sequence[Revision]] = field(default_factory=dict)
    ids: Sequence[UUID] = ()
    """By their row in the keywords."""
    row_of: Mapping[UUID, int] = field(default_factory=dict)
    keywords: Keywords = field(default_factory=Keywords)
    tags: Keywords = field(default_factory=Keywords)
    sources: Numbers = NOTHING
    """Every number that bears on what is visible."""
    _last: _Answer = field(default_factory=_Answer)

    @cached_property
    def nbytes(self) -> int:
        return self.keywords.nbytes + self.tags.nbytes + REVISION_BYTES * len(self.ids)

    def plus(self, rows: Sequence[Any]) -> Memory:
        """A batch's new edition takes the old one's place, whose keywords no timeline sees again."""
        if not rows:
            return self
        added = {
            number: Batch(Numbers.read(window), tags_row, list(map(Revision.model_validate_json, outlines)))
            for tags_row, (number, window, _, outlines, _) in enumerate(rows, len(self.tags.lengths))
        }
        batches, only_grew = {**self.batches, **added}, self.batches.keys().isdisjoint(added)
        new, histories = _revisions(added.values()), dict(self.histories) if only_grew else {}
        for each in new if only_grew else _revisions(batches.values()):
            histories[each.key] = [*histories.get(each.key, ()), each]
        sources = [each.sources for each in added.values()] + [each.sources for each in new]
        return Memory(
            batches,
            histories,
            [*self.ids, *(each.id for each in new)],
            {**self.row_of, **{each.id: row for row, each in enumerate(new, len(self.ids))}},
            self.keywords.plus([terms for *_, each in rows for terms in each]),
            self.tags.plus([each[2] for each in rows]),
            self.sources | Numbers.union(sources),
            self._last if only_grew else _Answer(),
        )

    def visible(self, live: Numbers) -> Visible:
        """Most turns take nothing back, so the last answer holds for all but the batches that came since."""
        last = self._last
        if live & last.sources != last.live:
            last = _Answer()
        if last.batches < len(self.batches):
            visible = self._extend(last.visible, list(self.batches.values())[last.batches :], live)
            self._last = last = _Answer(len(self.batches), self.sources, live & self.sources, visible)
        return last.visible

    def _extend(self, visible: Visible, batches: Sequence[Batch], live: Numbers) -> Visible:
        keys = {each.key for each in _revisions(batches)}
        entries = {key: entry for key, entry in visible.entries.items() if key not in keys}
        for block in resolve((each for key in keys for each in self.histories[key]), live):
            row = self.row_of[block.revision.id]
            entries[block.key] = Entry(block.position, block.key, row, block.importance, block.pinned)
        ordered = sorted(entries.values())
        rows = np.array([each.row for each in ordered], np.int64)
        current = np.fromiter(self.row_of.values(), np.int64)  # a new edition may use an id again
        hidden = [self.ids[row] for row in current[~np.isin(current, rows)].tolist()]
        windows = [each for each in batches if self.tags.lengths[each.tags_row] and each.sources <= live]
        tagged = [
            (number, place)
            for place, window in enumerate(windows, len(visible.tags_rows))
            for number in window.sources
        ]
        return Visible(
            entries,
            rows,
            np.array([each.importance for each in ordered], np.int64),
            np.array([each.pinned for each in ordered], np.bool_),
            hidden,
            np.append(visible.tags_rows, np.array([each.tags_row for each in windows], np.int64)),
            np.vstack([visible.tagged, np.array(tagged, np.int64).reshape(-1, 2)]),
        )


def _revisions(batches: Iterable[Batch]) -> list[Revision]:
    return [each for batch in batches for each in batch.revisions]
