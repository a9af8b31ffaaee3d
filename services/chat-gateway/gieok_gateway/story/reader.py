"""The layers above read a conversation here. They change one through `Stories`."""

from collections.abc import Iterable
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story import timelines_repository as timelines
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import END, Message
from gieok_runtime.database import Connection


async def load_context(db: Connection, user: User, conversation_id: UUID) -> ConversationContext:
    """Raises `NotFound` unless the conversation is this user's."""
    return await conversations.context(db, user, conversation_id)


async def last_reply_id(db: Connection, user_id: UUID, conversation_id: UUID) -> UUID | None:
    """Returns None unless the conversation ends with a reply."""
    return await messages.last_reply_id(db, user_id, conversation_id)


class StoryReader:
    """Reads the messages of a conversation and of its timeline."""

    def __init__(self, db: Connection, context: ConversationContext) -> None:
        self.db, self.context, self.timeline = db, context, context.timeline

    async def message(self, message_id: UUID) -> Message:
        """Returns one message of this conversation, with all its variants."""
        return await messages.one(self.db, self.context, message_id)

    async def after(self, position: int, limit: int, *, variants: bool = False) -> list[Message]:
        """Returns this conversation's messages after a position, oldest first."""
        return await messages.after(self.db, self.context, position, limit, variants=variants)

    async def before(self, position: int, limit: int, *, hidden: bool) -> list[Message]:
        """Returns this conversation's messages before a position, newest first."""
        return await messages.before(self.db, self.context, position, limit, hidden=hidden)

    async def answered_by(self, reply: Message) -> Message | None:
        """Returns the user's last message before a reply."""
        return await messages.answered_by(self.db, self.context, reply)

    async def size(self, last: int = END) -> tuple[int, int]:
        """Counts this conversation's messages up to a position, and their bytes."""
        return await messages.size(self.db, self.context, last)

    async def numbered(self, numbers: Iterable[int]) -> list[Message]:
        """Returns the messages with these numbers that are live in the timeline, in story order."""
        return await messages.numbered(self.db, self.timeline, numbers)

    async def unsealed(self) -> list[Message]:
        """Returns the timeline's newest reply and this conversation's greeting, while they have no number."""
        return await messages.unsealed(self.db, self.context)

    async def numbers_after(self, position: int) -> Numbers:
        """Returns the numbers of the messages and hand edits that a fork at this position leaves out."""
        later, next_position = await messages.later_in(self.db, self.timeline, position)
        return later | await timelines.edits_from(self.db, self.timeline, next_position)
