"""Holds a replica's copy of one story's index. It has no text, and a change makes a new copy."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from gieok_contracts.numbers import NOTHING, Numbers
from gieok_retriever.arrays import Ints
from gieok_retriever.index.analysis import PASSAGE, TERM_BYTES, Analysis
from gieok_retriever.index.keywords import KeywordIndex
from gieok_retriever.index.memory import MemoryIndex
from gieok_retriever.index.vectors import VectorIndex

MESSAGE = np.dtype([("number", "i8"), ("position", "i4"), ("at", "f8"), ("by_user", "?")])
COLUMNS = np.dtype([*MESSAGE.descr, *PASSAGE.descr, ("passage", "i4")])
"""A row is a passage. Its last column counts the passages before it in its message."""
REPLACED = -1  # No live set has this number.


class StoryKey(NamedTuple):
    user_id: UUID
    story_id: UUID


@dataclass(frozen=True)
class StoryChanges:
    """Holds the rows of a story that are newer than some version."""

    version: int
    purged: Numbers
    messages: Sequence[Any]
    """Each has the fields of `MESSAGE`, then those of `Analysis`."""
    vectors: Sequence[Any]
    """Each has its message's number, its passage's index, and its bytes."""
    batches: Sequence[Any]

    def __len__(self) -> int:
        return len(self.messages) + len(self.vectors) + len(self.batches)


@dataclass(frozen=True)
class StoryIndex:
    version: int = 0
    purged: Numbers = NOTHING
    passages: NDArray[np.void] = field(default_factory=lambda: np.zeros(0, COLUMNS))
    keywords: KeywordIndex = field(default_factory=KeywordIndex)
    vectors: VectorIndex = field(default_factory=VectorIndex)
    memory: MemoryIndex = field(default_factory=MemoryIndex)

    @cached_property
    def nbytes(self) -> int:
        return 4096 + sum(part.nbytes for part in (self.passages, self.keywords, self.vectors, self.memory))

    @cached_property
    def vector_of(self) -> Ints:
        """Gives each row the index of its newest vector, or -1."""
        return self.vectors.locate(_key(self.passages["number"], self.passages["passage"]))

    def plus(self, changes: StoryChanges) -> StoryIndex:
        added, documents = _rows(changes.messages)
        passages = np.concatenate([self.passages, added])
        # A message comes again when it has been analyzed anew.
        earlier = passages["number"][: len(self.passages)]
        earlier[np.isin(earlier, added["number"])] = REPLACED
        keys = [_key(number, passage) for number, passage, _ in changes.vectors]
        return StoryIndex(
            changes.version,
            changes.purged,
            passages,
            self.keywords.plus(documents),
            self.vectors.plus(keys, [row[2] for row in changes.vectors]),
            self.memory.plus(changes.batches),
        )


def _key(number: Any, passage: Any) -> Any:
    return (number << 16) + passage


def _rows(messages: Sequence[Any]) -> tuple[NDArray[np.void], list[bytes]]:
    """Returns a row for each passage of these messages, and the terms of each."""
    fields = len(MESSAGE)
    analyses = [Analysis(*message[fields:]) for message in messages]
    records = [analysis.records().tobytes() for analysis in analyses]
    counts = np.array([len(each) // PASSAGE.itemsize for each in records], np.int64)
    rows = np.zeros(counts.sum(), COLUMNS)
    rows[list(MESSAGE.names or ())] = np.array([message[:fields] for message in messages], MESSAGE).repeat(
        counts
    )
    rows[list(PASSAGE.names or ())] = np.frombuffer(b"".join(records), PASSAGE)
    rows["passage"] = np.arange(len(rows)) - (counts.cumsum() - counts).repeat(counts)
    terms, edges = b"".join(each.terms for each in analyses), rows["terms"].cumsum() * TERM_BYTES
    return rows, [terms[start:end] for start, end in pairwise([0, *edges.tolist()])]
