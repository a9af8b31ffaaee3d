"""What an embedder is to the rest of the service."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from gieok_retriever.arrays import Floats
from gieok_retriever.language.terms import Term
from gieok_runtime.model_calls import CallLog
from gieok_runtime.problems import Unavailable


@dataclass(frozen=True)
class Tokens:
    vectors: Floats
    """A row for each token, of length 1."""
    ends: Sequence[int]
    """Where in the text each token ends."""

    def of(self, term: Term) -> range:
        """The tokens that spell a term."""
        first, last = bisect_right(self.ends, term.start), bisect_left(self.ends, term.end)
        return range(first, min(last + 1, len(self.ends)))


@dataclass(frozen=True)
class Embedding:
    vector: Floats
    """Of length 1."""
    tokens: Tokens | None = None


class EmbedderFailed(Unavailable):
    def __init__(self, cause: str, *, refused: bool = False) -> None:
        self.refused = refused
        super().__init__("embedder_unavailable", f"The embedder failed: {cause}.")


class Embedder(Protocol):
    name: str
    """Of its space: vectors under different names are never compared."""
    local: bool
    at_once: int
    """How many calls for the index may be under way."""

    @property
    def symmetric(self) -> bool:
        """A text has the same embedding as a query and as a document."""

    async def documents(
        self, texts: Sequence[str], calls: CallLog | None = None
    ) -> Sequence[Embedding | None]:
        """None for a text that it will never take. Raises `EmbedderFailed`, or what `calls` does."""

    async def queries(self, texts: Sequence[str], calls: CallLog | None = None) -> list[Embedding]:
        """Never waits behind documents. Raises as they do."""

    async def close(self) -> None: ...
