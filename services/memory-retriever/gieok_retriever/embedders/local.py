"""The local encoder as an embedder."""

import asyncio
from collections.abc import Sequence

from gieok_retriever.embedders.interface import Embedding
from gieok_retriever.encoder import model
from gieok_runtime.model_calls import CallLog


class LocalEmbedder:
    name = "local:paraphrase-multilingual-MiniLM-L12-v2"
    at_once = model.THREADS - 1  # which leaves one of the encoder's threads to queries
    local = symmetric = True

    def __init__(self) -> None:
        self._model = model.load()

    async def documents(self, texts: Sequence[str], calls: CallLog | None = None) -> list[Embedding]:
        return await asyncio.to_thread(self._model.embed, texts)

    async def queries(self, texts: Sequence[str], calls: CallLog | None = None) -> list[Embedding]:
        """Splitting lets go of the GIL, so in the thread it would wait behind the rest of the recall."""
        return await asyncio.to_thread(self._model.encode, [self._model.split(text) for text in texts])

    async def close(self) -> None:
        """The encoder lives as long as the process."""
