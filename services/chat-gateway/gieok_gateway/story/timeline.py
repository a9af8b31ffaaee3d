from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.numbers import NOTHING, Numbers


@dataclass
class Timeline:
    """A timeline is the scope of memory and affinity. It holds the numbers of a story that count there."""

    user_id: UUID
    story_id: UUID
    id: UUID
    live: Numbers = NOTHING
    open: Numbers = NOTHING
    """These live messages are in no window yet."""
    inherits: tuple[UUID, ...] = ()
    """These conversations of other timelines have messages that are live here too, until they leave there."""
    version: int = 0
