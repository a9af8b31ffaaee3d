"""Runs the encoder's upper layers, which turn its token vectors into one vector for the text.

The last layer makes a text's tokens nearly alike, so they are matched as they come out of a lower one.
CTranslate2 gives only its last layer's output, and so it runs only the layers below.
"""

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

    def text_vector(self, states: Floats) -> Floats:
        """The first token stands for the text, so the last layer is worked out for that one alone."""
        for layer in range(LOWER_LAYERS, LAYERS):
            wanted = states[:1] if layer == LAYERS - 1 else states
            states = self._layer(f"encoder.layer.{layer}", wanted, states)
        first: Floats = states[0]
        return first

    def _layer(self, at: str, wanted: Floats, states: Floats) -> Floats:
        query, key, value = (
            self._linear(f"{at}.attention.self.{name}", rows).reshape(len(rows), HEADS, -1).swapaxes(0, 1)
            for name, rows in (("query", wanted), ("key", states), ("value", states))
        )
        scores = query @ key.swapaxes(1, 2) * key.shape[2] ** -0.5
        attention = np.exp(scores - scores.max(axis=2, keepdims=True))
        mixed = (attention @ value / attention.sum(axis=2, keepdims=True)).swapaxes(0, 1)
        attended = self._output(f"{at}.attention.output", mixed.reshape(wanted.shape), wanted)
        return self._output(
            f"{at}.output", _gelu(self._linear(f"{at}.intermediate.dense", attended)), attended
        )

    def _linear(self, name: str, rows: Floats) -> Floats:
        return rows @ self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _output(self, name: str, rows: Floats, residual: Floats) -> Floats:
        summed = self._linear(f"{name}.dense", rows) + residual
        normal: Floats = (summed - summed.mean(axis=1, keepdims=True)) / summed.std(axis=1, keepdims=True)
        return normal * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(values: Floats) -> Floats:
    activated: Floats = 0.5 * values * (1 + np.tanh(0.7978846 * values * (1 + 0.044715 * values * values)))
    return activated
