"""Applies the limits that all remote embedders share, and checks their answers."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from gieok_contracts.models import Reason
from gieok_models.interface import Usage
from gieok_models.metering import estimate_usage
from gieok_models.refusals import http_error
from gieok_retriever.arrays import unit
from gieok_retriever.embedders.interface import EmbedderFailed
from gieok_retriever.embedding import Embedding
from gieok_runtime.model_calls import CallLog

TEXT_CHARACTERS, SHORT_CHARACTERS = 2000, 200
TEXTS_PER_CALL = 100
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

    async def documents(
        self, texts: Sequence[str], calls: CallLog | None = None
    ) -> Sequence[Embedding | None]:
        parts = (texts[start : start + TEXTS_PER_CALL] for start in range(0, len(texts), TEXTS_PER_CALL))
        return [each for part in parts for each in await self._embed_or_split(part, calls)]

    async def _embed_or_split(
        self, texts: Sequence[str], calls: CallLog | None
    ) -> Sequence[Embedding | None]:
        """Halves a call that is refused, so that one text cannot hold up its story for ever."""
        try:
            return await self._embed(self.document_prefix, texts, calls)
        except EmbedderFailed as error:
            if not error.refused:
                raise
        # This harmless text raises too if the key or the model is at fault.
        await self._embed(self.document_prefix, ["Hello."], calls)
        if len(texts) > 1:
            halves = texts[: len(texts) // 2], texts[len(texts) // 2 :]
            return [each for half in halves for each in await self._embed_or_split(half, calls)]
        length = min(len(texts[0]), TEXT_CHARACTERS)
        return (
            await self._embed_or_split([texts[0][: length // 2]], calls)
            if length > SHORT_CHARACTERS
            else [None]
        )

    async def queries(self, texts: Sequence[str], calls: CallLog | None = None) -> list[Embedding]:
        return await self._embed(self.query_prefix, texts, calls)

    async def _embed(self, prefix: str, texts: Sequence[str], calls: CallLog | None) -> list[Embedding]:
        inputs = [prefix + (text.strip()[:TEXT_CHARACTERS] or ".") for text in texts]
        if calls is None:
            return await self._checked(inputs)
        await calls.starting(self.name, tokens := estimate_usage(inputs).input_tokens)
        try:
            embeddings = await self._checked(inputs)
        except EmbedderFailed:
            calls.ended(Usage())
            raise
        calls.ended(Usage(tokens))
        calls.succeeded()
        return embeddings

    async def _checked(self, inputs: Sequence[str]) -> list[Embedding]:
        try:
            async with asyncio.timeout(CALL_SECONDS):
                vectors = np.array(await self.request(inputs), np.float32)
        except Exception as error:  # SDKs let their transports' errors through, and those may quote a chat.
            status = getattr(error, "status_code", None) or getattr(error, "code", None)
            if isinstance(status, int):
                reason: Reason = http_error(status, str(error)).reason
                raise EmbedderFailed(f"HTTP {status}", reason, refused=status in REFUSALS) from error
            reason = "timeout" if isinstance(error, TimeoutError) else "unreachable"
            raise EmbedderFailed(type(error).__name__, reason) from error
        if (
            vectors.ndim != 2
            or len(vectors) != len(inputs)
            or not vectors.size
            or not np.isfinite(vectors).all()
        ):
            raise EmbedderFailed("its answer does not hold one vector for each text")
        return [Embedding(vector) for vector in unit(vectors)]
