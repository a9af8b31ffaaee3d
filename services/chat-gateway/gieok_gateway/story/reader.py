"""The layers above read a conversation here. They change one through `Stories`."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.story import claims, claims_repository
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import END, Message, numbers_of
from gieok_runtime.database import Connection

SKIPPED_MESSAGES = 50
"""A client that sends later messages again may have dropped this many from between them."""


class Parting(NamedTuple):
    """Says how a fork differs from its parent."""

    left: Numbers
    """The fork leaves out these messages and hand edits."""
    originals: Mapping[UUID, Message]
    """The id of each message that will be added to the fork maps to the one that it repeats."""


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

    async def numbers(self, first: int, last: int) -> Numbers:
        """Returns the numbers of this conversation's messages between two positions."""
        return await messages.numbers(self.db, self.context, first, last)

    async def unsealed(self) -> list[Message]:
        """Returns the timeline's newest reply and this conversation's greeting, while they have no number."""
        return await messages.unsealed(self.db, self.context)

    async def parting(self, position: int, sent: Sequence[Message] = ()) -> Parting:
        """Plans a fork at a position. It drops only the hand edits that concern what it leaves out.

        A client that edits an old message sends the later ones again. Those that are `sent` count as held.
        """
        later = await messages.later_in(self.db, self.timeline, position)
        found = await claims_repository.live_over(self.db, self.timeline, later)
        following = await self.after(position, len(sent) + SKIPPED_MESSAGES) if found and sent else []
        originals = await asyncio.to_thread(claims.originals, following, sent) if following else {}
        last = max((each.position for each in originals.values()), default=position)
        left = (later & self.timeline.live) - numbers_of(each for each in following if each.position <= last)
        dropped = Numbers.of(
            each.number for each in found if not each.concerns(self.timeline.live - left, left)
        )
        return Parting(later | dropped, originals)
