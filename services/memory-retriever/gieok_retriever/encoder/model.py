"""Runs the encoder. It gives a vector for each token, and their mean stands for the text."""

import os
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from ctranslate2 import Encoder  # type: ignore[import-untyped]
from sentencepiece import SentencePieceProcessor

from gieok_retriever.arrays import Floats, unit
from gieok_retriever.embedders.interface import Embedding, Tokens
from gieok_retriever.encoder.files import prepare

THREADS = min(os.cpu_count() or 1, 8) + 1
PASSAGE_TOKENS = 126  # the model was trained on no more; a longer text is read as several passages
TEXT_TOKENS = 8 * PASSAGE_TOKENS
BATCH_TOKENS = 256  # more is no faster on a CPU
START, END, UNKNOWN = 0, 2, 3

# CTranslate2 stops at AVX2 unless told, and refuses to be told of what the processor lacks.
if "X86_V4" in np.show_config(mode="dicts")["SIMD Extensions"].get("found", ()):
    os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")


class Model:
    def __init__(self) -> None:
        folder = prepare()
        self._pieces = SentencePieceProcessor(model_file=str(folder / "sentencepiece.bpe.model"))
        self._encoder = Encoder(str(folder), compute_type="int8", intra_threads=1, inter_threads=THREADS)

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        split = [self._pieces.encode_as_offset_mapping(text if text.strip() else ".") for text in texts]
        # The model's vocabulary is SentencePiece's, moved up by one.
        ids = [[piece + 1 if piece else UNKNOWN for piece in each["ids"][:TEXT_TOKENS]] for each in split]
        passages = [list(_passages(each)) for each in ids]
        states = iter(self._states([passage for each in passages for passage in each]))
        embeddings = []
        for text, pieces, own in zip(texts, split, passages, strict=True):
            read = [next(states) for _ in own]
            ends = np.array([end for _, end in pieces["offsets"][:TEXT_TOKENS]], np.int32)
            worded = np.array([text[end - 1 : end].isalnum() for end in ends], np.bool_)
            tokens = unit(np.concatenate([state[1:-1] for state in read])[worded])
            embeddings.append(
                Embedding(unit(np.concatenate(read).mean(axis=0)), Tokens(tokens, ends[worded].tolist()))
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


load = cache(Model)
