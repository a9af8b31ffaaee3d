"""Starts, locks and deletes conversations. A change is in force once it commits, whatever else is down."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from uuid import UUID

from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import MESSAGE_CHARACTERS
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.catalog.characters.access import playable_character
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story import timelines_repository as repository
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.editor import StoryEditor
from gieok_gateway.story.generations.lifecycle import StoryChanged, abandon
from gieok_gateway.story.messages import Message
from gieok_gateway.story.timeline import Timeline
from gieok_runtime.database import Connection
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.ids import new_id


@dataclass(frozen=True)
class Removal:
    copies: list[UUID] = field(default_factory=list)
    """These forks still display what was removed."""
    numbers: Numbers = NOTHING

    @classmethod
    async def of(cls, story: StoryEditor, gone: Numbers) -> Removal:
        return cls(await story.forks_showing(gone), gone)


class Stories:
    def __init__(self, outbox: Outbox, billing: Billing) -> None:
        self._outbox, self._billing = outbox, billing

    async def start(
        self,
        db: Connection,
        user: User,
        conversation_id: UUID,
        character_id: UUID,
        title: str,
        share_timeline_with: UUID | None,
    ) -> None:
        """Adds an empty conversation to the timeline of another, or to a story of its own."""
        if share_timeline_with:
            await repository.lock_story_of(db, user.id, share_timeline_with)
            timeline = await repository.timeline_of_conversation(db, user.id, share_timeline_with)
        else:
            timeline = Timeline(user.id, story_id=new_id(), id=new_id())
            await repository.add_story(db, user.id, timeline.story_id)
            await repository.save_timeline(db, timeline)
        await conversations.add(db, timeline, conversation_id, character_id, title)

    @asynccontextmanager
    async def editing(
        self,
        db: Connection,
        user: User,
        conversation_id: UUID,
        loaded: ConversationContext | None = None,
        originals: Mapping[UUID, Message] | None = None,
    ) -> AsyncIterator[StoryEditor]:
        """Locks the story of a conversation in the open transaction `db`, and saves its changes at the end.

        If `loaded` is this conversation's context, only the timeline is read again, unless a window closes.
        `originals` come from the `Parting` of a fork that is about to get its parent's messages again.
        """
        counters = await repository.lock_story_of(db, user.id, conversation_id)
        if loaded and loaded.conversation_id == conversation_id:
            timeline = await repository.timeline_of_conversation(db, user.id, conversation_id)
            context, is_current = replace(loaded, timeline=timeline), False
        else:
            context, is_current = await conversations.context(db, user, conversation_id), True
        story = StoryEditor(db, self._outbox, context, counters, originals or {}, is_current=is_current)
        yield story
        await story.save()

    @asynccontextmanager
    async def retracting(
        self, db: Connection, user: User, conversation_id: UUID
    ) -> AsyncIterator[StoryEditor]:
        """A reply under way was prompted with what is taken back, so it is given up.

        To keep one that is being read, call `Replies.interrupt` before the transaction.
        """
        async with self.editing(db, user, conversation_id) as story:
            await abandon(db, self._billing, user.id, conversation_id, StoryChanged())
            yield story

    async def delete(self, db: Connection, user: User, conversation_id: UUID) -> tuple[Removal, UUID | None]:
        """Deletes a conversation, and its timeline if no other uses it.

        Returns what was removed, and a conversation that the timeline still has.
        """
        await repository.lock_story_of(db, user.id, conversation_id)
        await conversations.lock(db, user.id, conversation_id)  # A turn also locks it before its generation.
        async with self.retracting(db, user, conversation_id) as story:
            others = await conversations.of_timeline(db, story.timeline)
            others.remove(conversation_id)
            if not others:
                await story.forget()
            removal = await Removal.of(story, await story.remove(0))
        await conversations.delete(db, user.id, conversation_id)
        if not others:
            await repository.delete_timeline(db, story.timeline)
        return removal, next(iter(others), None)


async def greet(story: StoryEditor) -> None:
    """Adds the character's greeting. Alternate greetings become its variants."""
    context = story.context
    character = await playable_character(story.db, context.user, context.character_id)
    written = [character.greeting, *character.alternate_greetings] if character else []
    texts = await asyncio.to_thread(
        lambda: [context.macros.fill(each)[:MESSAGE_CHARACTERS] for each in written]
    )
    texts = [text for text in texts if text]
    others = [{"text": text, "origin": {}} for text in texts[1:]]
    first = [Message("assistant", text, greeting=True, others=others) for text in texts[:1]]
    await story.append(first, leave_last_unsealed=True)
