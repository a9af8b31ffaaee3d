"""Names NumPy's array types, and holds the few operations on them that several modules need."""

import numpy as np
from numpy.typing import NDArray

from gieok_contracts.numbers import Numbers

Floats = NDArray[np.float32]
Ints = NDArray[np.int32 | np.int64]
Mask = NDArray[np.bool_]
Terms = NDArray[np.uint32]


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def isin_numbers(values: Ints, numbers: Numbers) -> Mask:
    """Marks the values that are in the set. An odd number of its edges lie at or below each of them."""
    edges = np.array(numbers.spans, np.int64).ravel()
    return (np.searchsorted(edges, values, side="right") & 1).astype(np.bool_)


def top_k(scores: Floats, count: int) -> Ints:
    """Returns the indexes of the highest scores, best first. Of two equal scores the later comes first."""
    threshold = np.partition(scores, -count)[-count] if 0 < count < len(scores) else -np.inf
    places = np.flatnonzero(scores >= threshold)[::-1]
    return places[np.argsort(-scores[places], kind="stable")][: max(count, 0)]
