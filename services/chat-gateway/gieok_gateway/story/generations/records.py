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
class GenerationOptions:
    streamed: bool
    """True if the caller reads the reply as it is written."""
    locks_conversation: bool = True
    """False if there is no stored conversation to lock, or none yet."""
    draft: str | None = None
    """This text is kept for the user if there is no reply."""
    recoverable: bool = False
    """True if its saved text should enter the story when its process dies."""


@dataclass(frozen=True)
class GenerationState:
    generation: Generation
    state: Literal["active", "done", "failed"]
    text: str
    problem: dict[str, Any] | None
    """This says why it failed or, while it is active, why it is to stop."""
    streamed: bool
    start: int
    """`text` begins at this offset of the stream."""


@dataclass(frozen=True)
class Price:
    """A reply is charged this amount under this reason, once its model is called."""

    reason: str
    amount: int
    waived: bool = False
    """True if gems are held, but a free fallback writes the reply."""


@dataclass(frozen=True)
class EndedGeneration:
    """This is a generation as it stood when it was given up, or when its process was found dead."""

    id: UUID
    idempotency_key: bytes | None
    attached_to: UUID | None
    typed: str | None
    text: str
    start: int
    streamed: bool
    recoverable: bool
    model: str | None
    reason: str | None
    amount: int
