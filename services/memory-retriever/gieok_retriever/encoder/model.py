"""Runs the encoder. It gives a vector for each token, and their mean stands for the text."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from ctranslate2 import Encoder  # type: ignore[import-untyped]
from sentencepiece import SentencePieceProcessor

from gieok_retriever.arrays import Floats, unit
from gieok_retriever.embedding import Embedding, TokenVectors
from gieok_retriever.encoder.files import prepare

THREADS = min(os.cpu_count() or 1, 8) + 1
PASSAGE_TOKENS = 126  # The model was trained on no more, so a longer text is read in passages.
TEXT_TOKENS = 8 * PASSAGE_TOKENS
BATCH_TOKENS = 256  # A larger batch is no faster on a CPU.
START, END, UNKNOWN = 0, 2, 3

# CTranslate2 uses AVX512 only if it is forced to, and fails if the processor then lacks it.
if "X86_V4" in np.show_config(mode="dicts")["SIMD Extensions"].get("found", ()):
    os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")


class Tokenized(NamedTuple):
    """Holds a text's token ids, cut into passages."""

    passages: list[list[int]]
    ends: dict[int, int]
    """The index of each token of a word maps to the offset in the text where it ends."""


class SentenceEncoder:
    def __init__(self) -> None:
        folder = prepare()
        self._pieces = SentencePieceProcessor(model_file=str(folder / "sentencepiece.bpe.model"))
        self._encoder = Encoder(str(folder), compute_type="int8", intra_threads=1, inter_threads=THREADS)

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        return self.encode([self.tokenize(text) for text in texts])

    def tokenize(self, text: str) -> Tokenized:
        pieces = self._pieces.encode_as_offset_mapping(text if text.strip() else ".")
        # The model's vocabulary is SentencePiece's, moved up by one.
        ids = [piece + 1 if piece else UNKNOWN for piece in pieces["ids"][:TEXT_TOKENS]]
        ends = enumerate(end for _, end in pieces["offsets"][:TEXT_TOKENS])
        return Tokenized(list(_passages(ids)), {at: end for at, end in ends if text[end - 1 : end].isalnum()})

    def encode(self, texts: Sequence[Tokenized]) -> list[Embedding]:
        states = iter(self._states([passage for text in texts for passage in text.passages]))
        embeddings = []
        for passages, ends in texts:
            read = [next(states) for _ in passages]
            tokens = unit(np.concatenate([state[1:-1] for state in read])[list(ends)])
            embeddings.append(
                Embedding(unit(np.concatenate(read).mean(axis=0)), TokenVectors(tokens, list(ends.values())))
            )
        return embeddings

    def _states(self, passages: Sequence[list[int]]) -> list[Floats]:
        """Passages of like length run together, so that little is spent on padding."""
        states: dict[int, Floats] = {}
        left = sorted(range(len(passages)), key=lambda index: -len(passages[index]))
        while left:
            size = BATCH_TOKENS // len(passages[left[0]])
            batch, left = left[:size], left[size:]
            output = self._encoder.forward_batch([passages[index] for index in batch])
            for index, state in zip(batch, np.array(output.last_hidden_state), strict=True):
                states[index] = state[: len(passages[index])]
        return [states[index] for index in range(len(passages))]


def _passages(ids: list[int]) -> Iterator[list[int]]:
    count = max(-(-len(ids) // PASSAGE_TOKENS), 1)
    for index in range(count):
        yield [START, *ids[len(ids) * index // count : len(ids) * (index + 1) // count], END]


load = cache(SentenceEncoder)
