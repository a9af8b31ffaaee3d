"""Computes how fond a character is of the user, from a start and the change that each live window made."""

from bisect import bisect_right
from collections.abc import Iterable

from gieok_gateway.base.api import Answer

GROWTH = {"slow": 0.5, "normal": 1.0, "fast": 2.0}
TOP_SCORE, LEVEL_SPAN, TOP_LEVEL = 100, 20, 5


class Affinity(Answer):
    score: int
    """It runs from 0 to 100."""
    level: int
    """It runs from 1 to 5."""


class Curve:
    def __init__(self, start_level: int, changes: Iterable[tuple[int, float]]) -> None:
        """`changes` are positions, each with the change that took effect there."""
        self._positions, self._scores = [0], [float((start_level - 1) * LEVEL_SPAN)]
        for position, change in sorted(changes):
            self._positions.append(position)
            self._scores.append(min(max(self._scores[-1] + change, 0), TOP_SCORE))

    def at(self, position: int) -> Affinity:
        score = int(self._scores[bisect_right(self._positions, position) - 1])
        return Affinity(score=score, level=min(score // LEVEL_SPAN + 1, TOP_LEVEL))

    @property
    def now(self) -> Affinity:
        return self.at(self._positions[-1])
