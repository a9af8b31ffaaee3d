"""Holds a replica's copy of one story's index. It has no text, and a change makes a new copy."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from gieok_contracts.numbers import NOTHING, Numbers
from gieok_retriever.index.keywords import KeywordIndex
from gieok_retriever.index.memory import MemoryIndex
from gieok_retriever.index.vectors import VectorIndex

COLUMNS = np.dtype([("number", "i8"), ("position", "i4"), ("at", "f8"), ("by_user", "?"), ("traits", "i2")])


class StoryKey(NamedTuple):
    user_id: UUID
    story_id: UUID


@dataclass(frozen=True)
class StoryChanges:
    """Holds the rows of a story that are newer than some version."""

    version: int
    purged: Numbers
    messages: Sequence[Any]
    vectors: Sequence[Any]
    batches: Sequence[Any]

    def __len__(self) -> int:
        return len(self.messages) + len(self.vectors) + len(self.batches)


@dataclass(frozen=True)
class StoryIndex:
    version: int = 0
    purged: Numbers = NOTHING
    messages: NDArray[np.void] = field(default_factory=lambda: np.zeros(0, COLUMNS))
    keywords: KeywordIndex = field(default_factory=KeywordIndex)
    vectors: VectorIndex = field(default_factory=VectorIndex)
    memory: MemoryIndex = field(default_factory=MemoryIndex)

    @cached_property
    def nbytes(self) -> int:
        return 4096 + sum(part.nbytes for part in (self.messages, self.keywords, self.vectors, self.memory))

    def plus(self, changes: StoryChanges) -> StoryIndex:
        added = np.array([tuple(row)[:-1] for row in changes.messages], COLUMNS)
        return StoryIndex(
            changes.version,
            changes.purged,
            np.concatenate([self.messages, added]),
            self.keywords.plus([terms for *_, terms in changes.messages]),
            self.vectors.plus([row[0] for row in changes.vectors], [row[1] for row in changes.vectors]),
            self.memory.plus(changes.batches),
        )
