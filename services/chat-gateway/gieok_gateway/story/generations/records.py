"""These records describe a generation: its ids, its saved state and its price."""

from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID


@dataclass(frozen=True)
class Generation:
    user_id: UUID
    conversation_id: UUID
    id: UUID
    reply_id: UUID


@dataclass(frozen=True)
class GenerationState:
    generation: Generation
    state: Literal["active", "done", "failed"]
    text: str
    problem: dict[str, Any] | None
    """Why it failed or, while it is active, why it is to stop."""
    streamed: bool


@dataclass(frozen=True)
class Price:
    """What a reply is charged as, once its model is called."""

    reason: str
    amount: int


@dataclass(frozen=True)
class EndedGeneration:
    """A generation as it stood when it was given up, or when its process was found dead."""

    id: UUID
    idempotency_key: bytes | None
    attached_to: UUID | None
    typed: str | None
    text: str
    streamed: bool
    model: str | None
    reason: str | None
    amount: int
