"""Defines how an event is confirmed, and how it reaches its consumer when the broker has lost it."""

from typing import Literal
from uuid import UUID

from gieok_contracts.base import Contract, Service

PRODUCERS = (Service.GATEWAY, Service.WRITER)

EventKey = tuple[UUID, UUID]
"""An event is known by its user's id and its own."""
Outcome = Literal["handled", "filed", "failed", "postponed"]
"""A `filed` event became a dead letter. A `failed` one used up an attempt, and a `postponed` one did not."""


class Receipts(Contract):
    """A consumer tells a producer through the broker which events it has handled or filed."""

    consumer: Service
    events: list[EventKey]


class Delivery(Contract):
    """`POST /deliveries` hands an event to one service without the broker, and waits for its handler."""

    user_id: UUID
    id: UUID
    topic: str
    payload: str
    trace: dict[str, str] = {}
    last_attempt: bool = True


class Delivered(Contract):
    user_id: UUID
    id: UUID
    outcome: Outcome


class Overdue(Contract):
    """`POST /overdue/{consumer}` lends out some events that the consumer has not confirmed in time."""

    items: list[Delivery]


class Outcomes(Contract):
    """`POST /overdue/{consumer}/outcomes` reports what became of them."""

    items: list[Delivered]
