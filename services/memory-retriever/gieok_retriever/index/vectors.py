"""Holds a story's vectors at one byte a dimension, and packs token vectors at one bit a dimension."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice

import numpy as np
from numpy.typing import NDArray

from gieok_retriever.arrays import Floats, Ints, unit
from gieok_retriever.embedding import TokenVectors
from gieok_retriever.language.terms import terms_of

BLOCK_ROWS = 256  # A block of this size stays in the processor's cache, even as floats.
QUERY_STEPS = 511
FEW_TOKENS = 30  # The mean of this many tokens is shrunk by half, and that of more tokens by less.


@dataclass(frozen=True)
class VectorIndex:
    keys: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    scales: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    blocks: tuple[NDArray[np.int8], ...] = ()

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes + self.scales.nbytes + sum(block.nbytes for block in self.blocks)

    def plus(self, keys: Sequence[int], halfvecs: Sequence[bytes]) -> VectorIndex:
        """Adds vectors in pgvector's binary form: four bytes of header, then big-endian halves."""
        if not keys:
            return self
        blocks, scales = list(self.blocks), [self.scales]
        for rows in _in_blocks(halfvecs):
            vectors = np.frombuffer(b"".join(rows), ">f2").reshape(len(rows), -1)[:, 2:].astype(np.float32)
            scales.append(np.maximum(np.abs(vectors).max(axis=1), 1e-9) / 127)
            block = np.rint(vectors / scales[-1][:, None]).astype(np.int8)
            if (
                blocks
                and len(blocks[-1]) + len(block) <= BLOCK_ROWS
                and blocks[-1].shape[1] == block.shape[1]
            ):
                block = np.concatenate([blocks.pop(), block])
            blocks.append(block)
        return VectorIndex(np.concatenate([self.keys, keys]), np.concatenate(scales), tuple(blocks))

    def locate(self, keys: Ints) -> Ints:
        """Returns the index of the last vector that was added under each key, or -1."""
        if not self.blocks:
            return np.full(len(keys), -1)
        order = np.argsort(self.keys, kind="stable")
        found = order[np.searchsorted(self.keys[order], keys, side="right") - 1]
        return np.where(self.keys[found] == keys, found, -1)

    def take(self, indexes: Ints, dimensions: int) -> Floats:
        """Returns these vectors. One that is missing, or of another size, is all zeros."""
        vectors = np.zeros((len(indexes), dimensions), np.float32)
        starts = np.cumsum([0, *map(len, self.blocks)])
        block_of = np.searchsorted(starts, indexes, side="right") - 1
        for block in np.unique(block_of[indexes >= 0]).tolist():
            if self.blocks[block].shape[1] == dimensions:
                own = indexes[rows := block_of == block]
                vectors[rows] = self.blocks[block][own - starts[block]] * self.scales[own, None]
        return vectors

    def cosines(self, query: Floats) -> Floats:
        """Returns the query's cosine with every vector.

        It is NaN for a vector of another size, because a server may swap the model behind a name.
        """
        if not self.blocks:
            return self.scales
        step = max(float(np.abs(query).max()), 1e-9) / QUERY_STEPS
        whole = np.rint(query / step)  # Whole numbers give the same sum wherever in a block a row lies.
        products = [
            block.astype(np.float32) @ whole if block.shape[1] == len(whole) else np.full(len(block), np.nan)
            for block in self.blocks
        ]
        cosines: Floats = np.concatenate(products, dtype=np.float32) * self.scales * step
        return cosines


def pack_tokens(text: str, tokens: TokenVectors | None) -> bytes:
    """Packs the signs of the vectors of the tokens that spell the text's terms."""
    if tokens is None:
        return b""
    kept = {index for term in terms_of(text) if not term.fragment for index in tokens.of(term)}
    return np.packbits(tokens.vectors[sorted(kept)] > 0).tobytes()


def closest_tokens(query: Floats, packed: Sequence[bytes]) -> Floats:
    """Returns, for each text and each of the query's tokens, the cosine of the text's closest token."""
    closest = np.zeros((len(packed), len(query)), np.float32)
    dimensions = query.shape[1]
    counts = np.array([len(each) * 8 // dimensions for each in packed])
    if not counts.any():
        return closest
    bits = np.unpackbits(np.frombuffer(b"".join(packed), np.uint8)).reshape(-1, dimensions)
    size = np.float32(dimensions**-0.5)
    # Subtract what all these tokens share, such as their language, because it tells none of them apart.
    sample = bits[:: len(bits) // BLOCK_ROWS + 1]
    shared = (2 * sample.sum(axis=0, dtype=np.float32) - len(sample)) * size / (len(sample) + FEW_TOKENS)
    columns = unit(query - shared).T.copy()  # OpenBLAS is several times slower on a transposed view.
    blocks = (bits[at : at + BLOCK_ROWS] for at in range(0, len(bits), BLOCK_ROWS))
    products = np.concatenate([block.astype(np.float32) @ columns for block in blocks])
    highest = np.maximum.reduceat(products, (np.cumsum(counts) - counts)[counts > 0])
    closest[counts > 0] = (2 * highest - columns.sum(axis=0)) * size
    return closest


def _in_blocks(halfvecs: Sequence[bytes]) -> Iterator[list[bytes]]:
    for _, alike in groupby(halfvecs, key=len):
        while block := list(islice(alike, BLOCK_ROWS)):
            yield block
