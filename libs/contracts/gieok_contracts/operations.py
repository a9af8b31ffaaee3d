"""Internal requests that every service answers, about its own events."""

from datetime import datetime
from uuid import UUID

from gieok_contracts.base import Contract, Service


class Vitals(Contract):
    """`GET /vitals`"""

    broker: bool
    """Whether the replica that answered is connected to RabbitMQ."""
    outbox: int
    outbox_age_seconds: float
    unconfirmed: int = 0
    """Events that have left the outbox, counted once for each consumer that has not confirmed them."""
    unconfirmed_age_seconds: float = 0
    dead_letters: int


class DeadLetter(Contract):
    """An event that a service gave up on. Its payload is never shown, since that may be chat text."""

    id: UUID
    service: Service
    topic: str
    error: str
    """The type of the last error. The service's log has its place, under `trace_id`."""
    trace_id: str | None
    user_id: UUID | None
    at: datetime
    replayable: bool
    """False if it could not be read, and its payload was not kept."""


class DeadLetterList(Contract):
    """`GET /dead-letters?before=&limit=`, newest first."""

    items: list[DeadLetter]


class Done(Contract):
    """The answer to a request that has nothing to report."""
