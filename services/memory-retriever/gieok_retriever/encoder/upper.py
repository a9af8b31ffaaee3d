"""Runs the encoder's upper layers, which turn its token vectors into one vector for the text.

The last layer makes a text's tokens nearly alike, so they are matched as they come out of a lower one.
CTranslate2 gives only its last layer's output, and so it runs only the layers below.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gieok_retriever.arrays import Floats

FILE = "upper.npz"
LOWER_LAYERS, LAYERS, HEADS = 4, 6, 12


class UpperLayers:
    def __init__(self, folder: Path) -> None:
        with np.load(folder / FILE) as stored:
            # OpenBLAS is several times slower on a transposed view.
            self._weights: dict[str, Floats] = {name: stored[name].T.copy() for name in stored}

    def text_vectors(self, states: Floats, lengths: Sequence[int]) -> Floats:
        """Takes a padded batch. A text's first token stands for it, so the last layer runs only that."""
        padding = np.where(np.arange(states.shape[1]) < np.array(lengths)[:, None], 0, -np.inf)
        for layer in range(LOWER_LAYERS, LAYERS):
            wanted = states[:, :1] if layer == LAYERS - 1 else states
            states = self._layer(f"encoder.layer.{layer}", wanted, states, padding.astype(np.float32))
        return states[:, 0]

    def _layer(self, at: str, wanted: Floats, states: Floats, padding: Floats) -> Floats:
        query, key, value = (
            self._linear(f"{at}.attention.self.{name}", rows)
            .reshape(*rows.shape[:2], HEADS, -1)
            .swapaxes(1, 2)
            for name, rows in (("query", wanted), ("key", states), ("value", states))
        )
        scores = query @ key.swapaxes(2, 3) * key.shape[3] ** -0.5 + padding[:, None, None]
        attention = np.exp(scores - scores.max(axis=3, keepdims=True))
        mixed = (attention @ value / attention.sum(axis=3, keepdims=True)).swapaxes(1, 2)
        attended = self._output(f"{at}.attention.output", mixed.reshape(wanted.shape), wanted)
        widened = _gelu(self._linear(f"{at}.intermediate.dense", attended))
        return self._output(f"{at}.output", widened, attended)

    def _linear(self, name: str, rows: Floats) -> Floats:
        """One product serves the whole batch, so that the weights are read once."""
        flat = rows.reshape(-1, rows.shape[-1]) @ self._weights[f"{name}.weight"]
        mapped: Floats = flat.reshape(*rows.shape[:2], -1) + self._weights[f"{name}.bias"]
        return mapped

    def _output(self, name: str, rows: Floats, residual: Floats) -> Floats:
        summed = self._linear(f"{name}.dense", rows) + residual
        normal: Floats = (summed - summed.mean(axis=2, keepdims=True)) / summed.std(axis=2, keepdims=True)
        gain, bias = self._weights[f"{name}.LayerNorm.weight"], self._weights[f"{name}.LayerNorm.bias"]
        scaled: Floats = normal * gain + bias
        return scaled


def _gelu(values: Floats) -> Floats:
    activated: Floats = 0.5 * values * (1 + np.tanh(0.7978846 * values * (1 + 0.044715 * values * values)))
    return activated
