"""Defines what the rest of the service needs from an embedder."""

from collections.abc import Sequence
from typing import Protocol

from gieok_contracts.models import Reason
from gieok_retriever.embedding import Embedding
from gieok_runtime.model_calls import CallLog
from gieok_runtime.problems import Unavailable


class EmbedderFailed(Unavailable):
    def __init__(self, cause: str, reason: Reason = "bad_answer", *, refused: bool = False) -> None:
        self.reason, self.refused = reason, refused
        super().__init__("embedder_unavailable", f"The embedder failed: {cause}.")


class Embedder(Protocol):
    name: str
    """It names the vector space. Vectors under different names are never compared."""
    local: bool
    at_once: int
    """The indexer may have this many calls under way."""

    @property
    def symmetric(self) -> bool:
        """True if a text has the same embedding as a query and as a document."""

    async def documents(
        self, texts: Sequence[str], calls: CallLog | None = None
    ) -> Sequence[Embedding | None]:
        """Embeds texts for the index, with None for any that the embedder will never accept.

        It raises `EmbedderFailed`, and passes on any error of `calls`.
        """

    async def queries(self, texts: Sequence[str], calls: CallLog | None = None) -> list[Embedding]:
        """Embeds queries, which never wait behind documents. It raises the same errors as `documents`."""

    async def close(self) -> None: ...
