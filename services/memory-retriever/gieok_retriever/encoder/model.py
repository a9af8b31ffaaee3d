"""Runs the encoder. It gives a vector for each token, and one for the text."""

import os
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from ctranslate2 import Encoder  # type: ignore[import-untyped]
from sentencepiece import SentencePieceProcessor

from gieok_retriever.arrays import unit
from gieok_retriever.embedding import Embedding, TokenVectors
from gieok_retriever.encoder.files import prepare
from gieok_retriever.encoder.upper import UpperLayers

THREADS = min(os.cpu_count() or 1, 8) + 1
TEXT_TOKENS = 254  # Messages come in passages, so only a long block of memory is cut.
BATCH_TOKENS = 256  # A larger batch is no faster on a CPU.
START, END, UNKNOWN = 0, 2, 3

# CTranslate2 uses AVX512 only if it is forced to, and fails if the processor then lacks it.
if "X86_V4" in np.show_config(mode="dicts")["SIMD Extensions"].get("found", ()):
    os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")


class Tokenized(NamedTuple):
    ids: list[int]
    ends: dict[int, int]
    """The index in `ids` of each token of a word maps to the offset in the text where it ends."""


class SentenceEncoder:
    def __init__(self) -> None:
        folder = prepare()
        self._pieces = SentencePieceProcessor(model_file=str(folder / "sentencepiece.bpe.model"))
        self._encoder = Encoder(str(folder), compute_type="int8", intra_threads=1, inter_threads=THREADS)
        self._upper = UpperLayers(folder)

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        return self.encode([self.tokenize(text) for text in texts])

    def tokenize(self, text: str) -> Tokenized:
        pieces = self._pieces.encode_as_offset_mapping(text if text.strip() else ".")
        # The model's vocabulary is SentencePiece's, moved up by one.
        ids = [piece + 1 if piece else UNKNOWN for piece in pieces["ids"][:TEXT_TOKENS]]
        ends = enumerate((end for _, end in pieces["offsets"][:TEXT_TOKENS]), 1)
        return Tokenized([START, *ids, END], {at: end for at, end in ends if text[end - 1 : end].isalnum()})

    def encode(self, texts: Sequence[Tokenized]) -> list[Embedding]:
        """Texts of like length run together, so that little is spent on padding."""
        embeddings: dict[int, Embedding] = {}
        left = sorted(range(len(texts)), key=lambda index: -len(texts[index].ids))
        while left:
            size = BATCH_TOKENS // len(texts[left[0]].ids)
            batch, left = left[:size], left[size:]
            embeddings.update(zip(batch, self._batch([texts[index] for index in batch]), strict=True))
        return [embeddings[index] for index in range(len(texts))]

    def _batch(self, texts: Sequence[Tokenized]) -> list[Embedding]:
        states = np.array(self._encoder.forward_batch([text.ids for text in texts]).last_hidden_state)
        vectors = unit(self._upper.text_vectors(states, [len(text.ids) for text in texts]))
        return [
            Embedding(vector, TokenVectors(unit(state[list(ends)]), list(ends.values())))
            for vector, state, (_, ends) in zip(vectors, states, texts, strict=True)
        ]


load = cache(SentenceEncoder)
