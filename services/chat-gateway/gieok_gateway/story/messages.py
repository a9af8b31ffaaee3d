"""Defines a message and its variants."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Any, Self
from uuid import UUID

from gieok_contracts.base import Role
from gieok_contracts.numbers import Numbers
from gieok_runtime.ids import NOBODY, new_id

END = 2**31 - 1
"""This position comes after every message."""
NO_MODEL_REPLY = "(No model is set up, so there is no reply: only what was recalled.)"


@dataclass(frozen=True, slots=True)
class Message:
    role: Role
    text: str
    id: UUID = field(default_factory=new_id)
    at: datetime = field(default_factory=lambda: datetime.now(UTC))
    conversation_id: UUID = NOBODY
    position: int = 0
    number: int | None = None
    """It is None while the message is hidden, or is the newest reply and may still be swiped away."""
    hidden: bool = False
    greeting: bool = False
    origin: dict[str, Any] = field(default_factory=dict)
    """This says where the text came from: the model and what it was given, or an imported file."""
    others: list[dict[str, Any]] = field(default_factory=list)
    """These hold the `text` and `origin` of the variants that are not selected."""
    selected: int = 0
    speaker: str = ""
    """This names who said it, where the role does not tell.

    `ConversationContext.speaker_of` gives the rest.
    """
    narration: bool = False
    """True if it describes the story from outside, and is nobody's own words."""

    @property
    def spoken(self) -> bool:
        """A notice that stood in for a reply is not to be remembered, or imitated by a later model."""
        return self.text != NO_MODEL_REPLY

    @property
    def version(self) -> str:
        return blake2b(f"{self.selected} {self.text}".encode(), digest_size=8).hexdigest()

    @property
    def variants(self) -> list[dict[str, Any]]:
        current = {"text": self.text, "origin": self.origin}
        return [*self.others[: self.selected], current, *self.others[self.selected :]]

    def selecting(self, index: int) -> Self:
        others = self.variants
        chosen = others.pop(index)
        return replace(self, text=chosen["text"], origin=chosen["origin"], others=others, selected=index)

    def with_variant(self, text: str, origin: dict[str, Any]) -> Self:
        return replace(self, text=text, origin=origin, others=self.variants, selected=len(self.others) + 1)


def numbers_of(messages: Iterable[Message]) -> Numbers:
    return Numbers.of(message.number for message in messages if message.number)
