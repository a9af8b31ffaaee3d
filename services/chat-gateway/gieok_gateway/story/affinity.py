"""Computes how fond a character is of the user, from a start, each window's change and the turning points."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping

from gieok_gateway.base.api import Answer

GROWTH = {"slow": 0.5, "normal": 1.0, "fast": 2.0}
TOP_SCORE, LEVEL_SPAN, TOP_LEVEL = 100, 20, 5


class Affinity(Answer):
    score: int
    """It runs from 0 to 100."""
    level: int
    """It runs from 1 to 5."""


class Curve:
    def __init__(
        self, start_level: int, changes: Iterable[tuple[int, float]], levels: Mapping[int, int] = frozendict()
    ) -> None:
        """`changes` are positions, each with the change that took effect there.

        At a position in `levels` a turning point moves the score just far enough to be in that level.
        """
        self._positions, self._scores = [0], [float((start_level - 1) * LEVEL_SPAN)]
        steps = [
            *((at, 0, change) for at, change in changes),
            *((at, level, 0) for at, level in levels.items()),
        ]
        for position, level, change in sorted(steps):
            lowest = max(level - 1, 0) * LEVEL_SPAN
            highest = TOP_SCORE if level in (0, TOP_LEVEL) else lowest + LEVEL_SPAN - 1
            self._positions.append(position)
            self._scores.append(min(max(self._scores[-1] + change, lowest), highest))

    def at(self, position: int) -> Affinity:
        score = int(self._scores[bisect_right(self._positions, position) - 1])
        return Affinity(score=score, level=min(score // LEVEL_SPAN + 1, TOP_LEVEL))

    @property
    def now(self) -> Affinity:
        return self.at(self._positions[-1])
