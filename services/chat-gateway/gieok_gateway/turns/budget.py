"""Shares the room of one prompt among its parts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

type Part = Literal["sheet", "memory", "history", "lore", "examples"]

SHARES: Mapping[Part, float] = {"sheet": 0.3, "memory": 0.25, "history": 0.3, "lore": 0.1, "examples": 0.05}
"""Each part is sure of this share. What one does not need goes to the others, in this order."""
MESSAGE_SHARE = 0.6
"""The newest message is sure of this share, at the cost of the parts that come last."""
MEMORY_STEP = 50
"""Memory's room moves in steps of this size, so that its text stays the same from turn to turn."""


@dataclass(frozen=True)
class Budget:
    """All three are in estimated tokens."""

    tokens: int
    """The prompt has this room besides the operator's rules."""
    memory_tokens: int
    history_tokens: int
    """However much room there is, memory and history take no more than these."""


def divide(needs: Mapping[Part, int], room: int, message: int) -> dict[Part, int]:
    """Gives each part at most what it needs. `message` is how much of history's need comes first."""
    room = max(room, 0)
    sure = {part: int(room * share) for part, share in SHARES.items()}
    sure["history"] = max(sure["history"], min(message, int(room * MESSAGE_SHARE)))
    given: dict[Part, int] = {"history": min(needs["history"], sure["history"])}
    for part in SHARES:
        given.setdefault(part, min(needs.get(part, 0), sure[part], room - sum(given.values())))
    for part in SHARES:
        given[part] = min(needs.get(part, 0), given[part] + room - sum(given.values()))
        if part == "memory" and given[part] < needs.get(part, 0):
            given[part] -= given[part] % MEMORY_STEP
    return given
