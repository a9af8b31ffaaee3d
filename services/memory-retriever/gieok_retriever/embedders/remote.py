"""What embedders behind an API have in common: limits, and checks on what comes back."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from gieok_retriever.arrays import unit
from gieok_retriever.embedders.interface import EmbedderFailed, Embedding

TEXT_CHARACTERS, SHORT_CHARACTERS = 2000, 200
TEXTS_A_CALL = 100
CALL_SECONDS = 30
REFUSALS = (400, 413, 422)


class RemoteEmbedder(ABC):
    name: str
    local = False
    at_once = 4
    query_prefix = document_prefix = ""

    @property
    def symmetric(self) -> bool:
        return self.query_prefix == self.document_prefix

    @abstractmethod
    async def request(self, texts: Sequence[str]) -> Sequence[Sequence[float]]: ...

    @abstractmethod
    async def close(self) -> None: ...

    async def documents(self, texts: Sequence[str]) -> Sequence[Embedding | None]:
        calls = (texts[start : start + TEXTS_A_CALL] for start in range(0, len(texts), TEXTS_A_CALL))
        return [each for call in calls for each in await self._sift(call)]

    async def _sift(self, texts: Sequence[str]) -> Sequence[Embedding | None]:
        """Halves a call that is refused, so that one text cannot hold up its story for ever."""
        try:
            return await self._embed(self.document_prefix, texts)
        except EmbedderFailed as error:
            if not error.refused:
                raise
        await self._embed(self.document_prefix, ["Hello."])  # raises if it is the key or the model
        if len(texts) > 1:
            return [*await self._sift(texts[: len(texts) // 2]), *await self._sift(texts[len(texts) // 2 :])]
        length = min(len(texts[0]), TEXT_CHARACTERS)
        return await self._sift([texts[0][: length // 2]]) if length > SHORT_CHARACTERS else [None]

    async def queries(self, texts: Sequence[str]) -> list[Embedding]:
        return await self._embed(self.query_prefix, texts)

    async def _embed(self, prefix: str, texts: Sequence[str]) -> list[Embedding]:
        inputs = [prefix + (text.strip()[:TEXT_CHARACTERS] or ".") for text in texts]
        try:
            async with asyncio.timeout(CALL_SECONDS):
                vectors = np.array(await self.request(inputs), np.float32)
        except Exception as error:  # SDKs let their transports' errors through, and messages may quote a chat
            status = getattr(error, "status_code", None) or getattr(error, "code", None)
            cause = f"HTTP {status}" if isinstance(status, int) else type(error).__name__
            raise EmbedderFailed(cause, refused=status in REFUSALS) from error
        if (
            vectors.ndim != 2
            or len(vectors) != len(texts)
            or not vectors.size
            or not np.isfinite(vectors).all()
        ):
            raise EmbedderFailed("its answer does not hold one vector for each text")
        return [Embedding(vector) for vector in unit(vectors)]
