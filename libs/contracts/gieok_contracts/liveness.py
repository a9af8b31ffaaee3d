"""Defines what a service asks the gateway just before it sends a story's text to a model."""

from uuid import UUID

from gieok_contracts.base import Contract
from gieok_contracts.numbers import Numbers


class LivenessQuery(Contract):
    """The query travels through the broker, since no service knows the gateway's address."""

    user_id: UUID
    story_id: UUID
    window: int | None = None
    """It selects one timeline that holds this window. Without it, the answer covers all timelines."""
    timeline_id: UUID | None = None
    """This timeline is preferred if several hold the window."""


class Liveness(Contract):
    live: Numbers
    """It is empty if the window, the story or the user is gone."""
    retractions: int
    """It grows whenever anything is taken back from the story."""
    strained: dict[str, float] = {}
    """Replies are short of these models' quota, so other work keeps away from each for this many seconds."""
