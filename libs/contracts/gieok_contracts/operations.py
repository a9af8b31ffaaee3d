"""Defines the internal requests that every service answers about its own events."""

from datetime import datetime
from uuid import UUID

from gieok_contracts.base import Contract, Service


class Vitals(Contract):
    """`GET /vitals` reports how a service's events are flowing."""

    broker: bool
    """It is true if the replica that answered is connected to RabbitMQ."""
    outbox: int
    outbox_age_seconds: float
    unconfirmed: int = 0
    """It counts events that have left the outbox, once for each consumer that has not confirmed them."""
    unconfirmed_age_seconds: float = 0
    dead_letters: int


class DeadLetter(Contract):
    """A service gave up on this event. Its payload is never shown, since that may be chat text."""

    id: UUID
    service: Service
    topic: str
    error: str
    """This is the type of the last error. The service's log says where it was raised, under `trace_id`."""
    trace_id: str | None
    user_id: UUID | None
    at: datetime
    replayable: bool
    """It is false if the event could not be read and its payload was not kept."""


class DeadLetterList(Contract):
    """`GET /dead-letters?before=&limit=` lists dead letters, newest first."""

    items: list[DeadLetter]


class EmptyResponse(Contract):
    """A request that has nothing to report gets this answer."""
