"""A trigger is what makes the character reply. Each kind says how its turn differs from the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from gieok_gateway.catalog.models.chat import MESSAGE, REGENERATE
from gieok_gateway.story.messages import Message


class Trigger(Protocol):
    @property
    def action(self) -> str:
        """The turn is priced as this action."""

    @property
    def messages(self) -> Sequence[Message]:
        """These messages enter the story before the reply, and only if there is one."""

    @property
    def replaces_last_reply(self) -> bool:
        """True if the new reply becomes a variant of the reply that the conversation ends with."""


@dataclass(frozen=True)
class UserMessage:
    message: Message
    action = MESSAGE
    replaces_last_reply = False

    @property
    def messages(self) -> Sequence[Message]:
        return [self.message]


class Retry:
    """The user asks for another reply. If their own message is the last, it gets its first."""

    action = REGENERATE
    messages = ()
    replaces_last_reply = True
