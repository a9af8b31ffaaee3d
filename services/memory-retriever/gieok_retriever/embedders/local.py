"""Adapts the local encoder to the `Embedder` protocol."""

import asyncio
from collections.abc import Sequence

from gieok_retriever.embedding import Embedding
from gieok_retriever.encoder import model
from gieok_runtime.model_calls import CallLog


class LocalEmbedder:
    name = "local:granite-embedding-107m-multilingual"
    at_once = model.THREADS - 1  # This leaves one of the encoder's threads to queries.
    local = symmetric = True

    def __init__(self) -> None:
        self._model = model.load()

    async def documents(self, texts: Sequence[str], calls: CallLog | None = None) -> list[Embedding]:
        return await asyncio.to_thread(self._model.embed, texts)

    async def queries(self, texts: Sequence[str], calls: CallLog | None = None) -> list[Embedding]:
        """Tokenizes on the event loop. In the thread that would release the GIL, and wait to get it back."""
        return await asyncio.to_thread(self._model.encode, [self._model.tokenize(text) for text in texts])

    async def close(self) -> None:
        """The encoder lives as long as the process."""
