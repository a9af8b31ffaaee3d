"""The ways in which a user takes something back, each in a transaction of its own."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_gateway.accounts.access import User
from gieok_gateway.charges.cashier import Cashier
from gieok_gateway.conversations import messages_repository as messages
from gieok_gateway.conversations import repository as conversations
from gieok_gateway.conversations.messages import Message
from gieok_gateway.conversations.schemas import EditedMessage, Withdrawal
from gieok_gateway.idempotency.keys import Once
from gieok_gateway.memory.cache import Memories
from gieok_gateway.story.changes import Stories, greet
from gieok_gateway.story.editor import Story
from gieok_runtime.database import Database
from gieok_runtime.problems import Conflict


class _Repeated(Exception):
    """Another request with the same key got there first."""


@dataclass(frozen=True)
class Retractions:
    database: Database
    stories: Stories
    memories: Memories
    cashier: Cashier

    async def rewrite(
        self,
        user: User,
        conversation_id: UUID,
        message_id: UUID,
        change: Callable[[Message], Message],
        version: str | None = None,
    ) -> EditedMessage:
        async with (
            self.database.transaction() as db,
            self.stories.retracting(db, user, conversation_id) as story,
        ):
            old = await messages.one(db, story.scene, message_id)
            if version not in (None, old.version):
                raise Conflict("message_changed", "This message has changed since it was read.")
            copies = await story.copies(await story.rewrite(old, new := change(old)))
        scene, memory = await self.memories.read(user, conversation_id)
        return EditedMessage.of(new, memory.curve(scene.settings), copies=copies)

    async def delete(self, user: User, conversation_id: UUID, message_id: UUID) -> Withdrawal:
        async with (
            self.database.transaction() as db,
            self.stories.retracting(db, user, conversation_id) as story,
        ):
            position = (await messages.one(db, story.scene, message_id)).position
            return Withdrawal(copies=await story.copies(await story.remove(position, position)))

    async def rewind(
        self, user: User, conversation_id: UUID, last_kept: UUID, once: Once, max_price: int | None
    ) -> Withdrawal:
        async def remove(story: Story) -> Numbers:
            return await story.remove((await messages.one(story.db, story.scene, last_kept)).position + 1)

        return await self._paid("rewind", remove, user, conversation_id, once, max_price)

    async def reset(self, user: User, conversation_id: UUID, once: Once, max_price: int | None) -> Withdrawal:
        async def remove(story: Story) -> Numbers:
            gone = await story.remove(0)
            await greet(story)
            return gone

        return await self._paid("reset", remove, user, conversation_id, once, max_price)

    async def _paid(
        self,
        reason: str,
        remove: Callable[[Story], Awaitable[Numbers]],
        user: User,
        conversation_id: UUID,
        once: Once,
        max_price: int | None,
    ) -> Withdrawal:
        async with self.database.connection() as db:
            await conversations.one(db, user.id, conversation_id)
            if (earlier := await once.earlier(db)) is not None:
                return Withdrawal(copies=earlier)
        try:
            async with self.cashier.paid_transaction(user.id, reason, max_price) as db:
                async with self.stories.retracting(db, user, conversation_id) as story:
                    copies = await story.copies(await remove(story))
                if (earlier := await once.claim(db, copies)) is not None:
                    raise _Repeated
        except _Repeated:
            return Withdrawal(copies=earlier or [])
        return Withdrawal(copies=copies)
