"""A user takes something back in one of these ways, each in a transaction of its own."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.base.quotas.quota import Quota
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story.editor import StoryEditor
from gieok_gateway.story.generations.lifecycle import discard_draft
from gieok_gateway.story.generations.replies import Replies
from gieok_gateway.story.messages import Message
from gieok_gateway.story.stories import Removal, Stories, greet
from gieok_runtime.database import Database
from gieok_runtime.problems import Conflict


class _Repeated(Exception):
    """Another request with the same key got there first."""


@dataclass(frozen=True)
class Retractions:
    database: Database
    stories: Stories
    billing: Billing
    replies: Replies
    quota: Quota

    async def rewrite(
        self,
        user: User,
        conversation_id: UUID,
        message_id: UUID,
        change: Callable[[Message], Message],
        version: str | None = None,
    ) -> tuple[Message, Removal]:
        """Returns the new message, and what became of the old one. No change means no effect."""
        seen, removal = await self._message(user, conversation_id, message_id), Removal()
        if (new := change(seen)) != seen:
            _require_version(seen, version)
            if len(new.text) > len(seen.text) and new.selected == seen.selected:
                await self.quota.require_room(user.id)
            if await self.replies.interrupt(user.id, conversation_id):
                version = seen.version  # That reply may have become a new variant of this very message.
            async with (
                self.database.transaction() as db,
                self.stories.retracting(db, user, conversation_id) as story,
            ):
                _require_version(old := await story.message(message_id), version)
                removal = await Removal.of(story, await story.rewrite(old, new := change(old)))
        return new, removal

    async def delete(self, user: User, conversation_id: UUID, message_id: UUID) -> Removal:
        position = (await self._message(user, conversation_id, message_id)).position
        await self.replies.interrupt(user.id, conversation_id)
        async with (
            self.database.transaction() as db,
            self.stories.retracting(db, user, conversation_id) as story,
        ):
            await story.message(message_id)
            return await Removal.of(story, await story.remove(position, position))

    async def delete_conversation(self, user: User, conversation_id: UUID) -> tuple[Removal, UUID | None]:
        """Returns what was removed, and a conversation that the timeline still has."""
        await self.replies.interrupt(user.id, conversation_id)
        async with self.database.transaction() as db:
            return await self.stories.delete(db, user, conversation_id)

    async def reset_memory(self, user: User, conversation_id: UUID) -> None:
        await self.replies.interrupt(user.id, conversation_id)
        async with (
            self.database.transaction() as db,
            self.stories.retracting(db, user, conversation_id) as story,
        ):
            await story.forget()
            for each in await conversations.of_timeline(db, story.timeline):
                await discard_draft(db, user.id, each)

    async def rewind(
        self,
        user: User,
        conversation_id: UUID,
        last_kept: UUID,
        idempotency: IdempotencyKey,
        max_price: int | None,
    ) -> Removal:
        async def remove(story: StoryEditor) -> Numbers:
            return await story.remove((await story.message(last_kept)).position + 1)

        return await self._paid("rewind", remove, user, conversation_id, idempotency, max_price, last_kept)

    async def reset(
        self, user: User, conversation_id: UUID, idempotency: IdempotencyKey, max_price: int | None
    ) -> Removal:
        async def remove(story: StoryEditor) -> Numbers:
            gone = await story.remove(0)
            await discard_draft(story.db, user.id, conversation_id)
            await greet(story)
            return gone

        return await self._paid("reset", remove, user, conversation_id, idempotency, max_price)

    async def _message(self, user: User, conversation_id: UUID, message_id: UUID) -> Message:
        """It is read before a reply is interrupted, so that a request that must fail stops nothing."""
        async with self.database.connection() as db:
            return await messages.one(db, await conversations.context(db, user, conversation_id), message_id)

    async def _paid(
        self,
        reason: str,
        remove: Callable[[StoryEditor], Awaitable[Numbers]],
        user: User,
        conversation_id: UUID,
        idempotency: IdempotencyKey,
        max_price: int | None,
        message_id: UUID | None = None,
    ) -> Removal:
        async with self.database.connection() as db:
            await conversations.one(db, user.id, conversation_id)
            if (earlier := await idempotency.earlier(db)) is not None:
                return Removal(copies=earlier)
        if message_id:
            await self._message(user, conversation_id, message_id)
        try:
            async with self.billing.holding(user.id, reason, max_price) as hold:
                await self.replies.interrupt(user.id, conversation_id)
                async with self.database.transaction() as db:
                    async with self.stories.retracting(db, user, conversation_id) as story:
                        removal = await Removal.of(story, await remove(story))
                    if (earlier := await idempotency.claim(db, removal.copies)) is not None:
                        raise _Repeated
                    await self.billing.spend(db, user.id, hold, reason)
        except _Repeated:
            return Removal(copies=earlier or [])
        return removal


def _require_version(message: Message, version: str | None) -> None:
    if version not in (None, message.version):
        raise Conflict("message_changed", "This message has changed since it was read.")
