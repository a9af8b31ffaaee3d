from typing import Self
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_gateway.base.api import Answer
from gieok_gateway.memory.schemas import Remembered
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.schemas import MessageView
from gieok_gateway.story.stories import Removal


class Removed(Answer):
    copies: list[UUID]
    """These forks display their own copy of what was removed. Remove it there too, for it to be purged."""
    hand_made: list[Remembered]
    """These blocks came from what was removed, and stay because you pinned or edited them."""

    @classmethod
    def after(cls, removal: Removal, context: ConversationContext, memory: TimelineMemory) -> Self:
        return cls(copies=removal.copies, hand_made=hand_made(context, memory, removal.numbers))


class EditedMessage(MessageView, Removed):
    pass


def hand_made(context: ConversationContext, memory: TimelineMemory, messages: Numbers) -> list[Remembered]:
    return [Remembered.of(context, block) for block in memory.hand_made(messages, context.timeline.live)]
