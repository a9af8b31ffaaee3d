"""What a replica holds of one story. It has no text, and is never changed: news make a new one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gieok_contracts.numbers import NOTHING, Numbers
from gieok_retriever.index.keywords import Keywords
from gieok_retriever.index.memory import Memory
from gieok_retriever.index.vectors import Vectors

COLUMNS = np.dtype([("number", "i8"), ("position", "i4"), ("at", "f8"), ("by_user", "?"), ("traits", "i2")])


@dataclass(frozen=True)
class News:
    """The rows of a story above some version."""

    version: int
    purged: Numbers
    messages: Sequence[Any]
    vectors: Sequence[Any]
    batches: Sequence[Any]

    def __len__(self) -> int:
        return len(self.messages) + len(self.vectors) + len(self.batches)


@dataclass(frozen=True)
class Story:
    version: int = 0
    purged: Numbers = NOTHING
    messages: NDArray[np.void] = field(default_factory=lambda: np.zeros(0, COLUMNS))
    keywords: Keywords = field(default_factory=Keywords)
    vectors: Vectors = field(default_factory=Vectors)
    memory: Memory = field(default_factory=Memory)

    @cached_property
    def nbytes(self) -> int:
        return 4096 + sum(part.nbytes for part in (self.messages, self.keywords, self.vectors, self.memory))

    def plus(self, news: News) -> Story:
        added = np.array([tuple(row)[:-1] for row in news.messages], COLUMNS)
        return Story(
            news.version,
            news.purged,
            np.concatenate([self.messages, added]),
            self.keywords.plus([terms for *_, terms in news.messages]),
            self.vectors.plus([row[0] for row in news.vectors], [row[1] for row in news.vectors]),
            self.memory.plus(news.batches),
        )
