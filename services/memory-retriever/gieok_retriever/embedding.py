"""Defines the embedding of a text, which the encoder and every embedder return."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from gieok_retriever.arrays import Floats
from gieok_retriever.language.terms import Term


@dataclass(frozen=True)
class TokenVectors:
    vectors: Floats
    """Each token has a unit vector here, as one row."""
    ends: Sequence[int]
    """Each token ends at this offset in the text."""

    def of(self, term: Term) -> range:
        """Returns the indexes of the tokens that spell a term."""
        first, last = bisect_right(self.ends, term.start), bisect_left(self.ends, term.end)
        return range(first, min(last + 1, len(self.ends)))


@dataclass(frozen=True)
class Embedding:
    vector: Floats
    """This unit vector stands for the whole text."""
    tokens: TokenVectors | None = None
