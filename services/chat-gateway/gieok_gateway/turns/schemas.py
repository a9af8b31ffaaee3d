from collections.abc import Iterable
from typing import Self
from uuid import UUID

from gieok_gateway.base.api import Answer
from gieok_gateway.memory.schemas import Quoted, Remembered
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import Message
from gieok_gateway.story.schemas import MessageView


class RecalledView(Answer):
    """What has been taken back since is left out."""

    messages: list[Quoted]
    memories: list[Remembered]

    @classmethod
    def of(
        cls, context: ConversationContext, memory: TimelineMemory, reply: Message, quoted: Iterable[Message]
    ) -> Self:
        revision_ids = map(UUID, reply.origin.get("given", {}).get("memories", ()))
        return cls(messages=list(map(Quoted.of, quoted)), memories=remembered(context, memory, revision_ids))


class ReplyView(MessageView):
    recalled: RecalledView


class TurnAnswer(Answer):
    message: MessageView | None
    """This message was answered. It is null only for another try at a greeting."""
    reply: ReplyView

    @classmethod
    def of(
        cls,
        context: ConversationContext,
        memory: TimelineMemory,
        answered: Message | None,
        reply: Message,
        quoted: Iterable[Message],
    ) -> Self:
        """`quoted` are the messages that were recalled for the reply, and are still live."""
        curve, recalled = memory.curve(context.settings), RecalledView.of(context, memory, reply, quoted)
        return cls(
            message=answered and MessageView.of(answered, curve),
            reply=ReplyView.of(reply, curve, recalled=recalled),
        )


class Given(Answer):
    recalled: RecalledView
    standing: list[Remembered]
    """These memories stood in the prompt whatever was said."""
    recent: list[UUID]
    """The reply was given these messages of the story word for word."""


def remembered(
    context: ConversationContext, memory: TimelineMemory, revision_ids: Iterable[UUID]
) -> list[Remembered]:
    """Leaves out the revisions that have been taken back."""
    return [
        Remembered.of(context, memory.revisions[each]) for each in revision_ids if each in memory.revisions
    ]
