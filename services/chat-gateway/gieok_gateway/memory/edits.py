"""Applies hand edits. memory-writer makes the revisions, which are in force once its answer is stored."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from gieok_contracts import words
from gieok_contracts.base import Service
from gieok_contracts.edits import EditResponse
from gieok_contracts.events import MemoryEdited
from gieok_contracts.memory import NARRATIVE, Change
from gieok_contracts.numbers import Numbers
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.memory import pins
from gieok_gateway.memory.batches import store_batches
from gieok_gateway.memory.cache import MemoryCache
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.memory.takeovers import Takeover, Takeovers
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.events import state_of
from gieok_gateway.story.reader import StoryReader
from gieok_gateway.story.stories import Stories
from gieok_gateway.story.timelines import cancel_edits, cancel_unanswered_edits
from gieok_runtime.database import Database
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.peers import Peers
from gieok_runtime.problems import Problem
from gieok_runtime.workload import record_stored_text

ANSWER_SECONDS = 30

ChangePlanner = Callable[[ConversationContext, TimelineMemory], Sequence[Change]]


@dataclass(frozen=True)
class HandEdits:
    database: Database
    outbox: Outbox
    peers: Peers
    stories: Stories
    memories: MemoryCache
    budget: int

    async def make(self, user: User, conversation_id: UUID, plan: ChangePlanner) -> None:
        """Makes the changes that `plan` derives from the current memory, and waits until they are stored."""
        context, memory = await self.memories.read(user, conversation_id)
        if not (changes := plan(context, memory)):
            return
        pins.require_room(memory.blocks, changes, self.budget)
        takeovers = await self._takeovers(context, memory, changes)
        async with (
            self.database.transaction() as db,
            self.stories.editing(db, user, conversation_id) as story,
        ):
            numbers = await story.reserve_edits([each.claim for each in takeovers])
            if any(_overrules(memory, each) for each in changes):
                await story.close_window()
        record_stored_text(change.text or "" for change in changes)
        await self._write(
            MemoryEdited(
                user_id=user.id,
                story_id=story.timeline.story_id,
                timeline=state_of(story.timeline),
                position=story.position,
                changes={number: each.change for number, each in zip(numbers, takeovers, strict=True)},
            )
        )
        # A deletion whose messages are gone already has nothing left to hide, and goes at once.
        spent = Numbers.of(
            number
            for number, each in zip(numbers, takeovers, strict=True)
            if each.claim and each.claim.deletes and not each.claim.origin & story.timeline.live
        )
        replaced = Numbers.union([spent, *(each.change.replaces for each in takeovers)])
        # The window that was closed above is masked already.
        retold = Numbers.union(each.retold for each in takeovers) - context.timeline.open
        if replaced or retold:
            async with (
                self.database.transaction() as db,
                self.stories.editing(db, user, conversation_id) as story,
            ):
                await story.withdraw_edits(replaced)
                await story.retell(retold, memory.batches)

    async def _takeovers(
        self, context: ConversationContext, memory: TimelineMemory, changes: Sequence[Change]
    ) -> list[Takeover]:
        names = words.of_names(context.user_name, context.character_name)
        takeovers = await asyncio.to_thread(Takeovers, memory, names, changes)
        async with self.database.connection() as db:
            messages = await StoryReader(db, context).numbered(takeovers.needed(context.timeline.live))
        return await asyncio.to_thread(takeovers.planned, messages)

    async def _write(self, request: MemoryEdited) -> None:
        try:
            edited = await self.peers.ask(
                Service.WRITER, "POST", "/edits", EditResponse, body=request, seconds=ANSWER_SECONDS
            )
        except Problem:
            numbers = Numbers.of(request.changes)
            await cancel_edits(self.database, self.outbox, request.user_id, request.story_id, numbers)
            raise
        await store_batches(self.database, *edited.batches)

    async def withdraw_unanswered(self) -> None:
        await cancel_unanswered_edits(self.database, self.outbox, timedelta(seconds=2 * ANSWER_SECONDS))


def _overrules(memory: TimelineMemory, change: Change) -> bool:
    """True if the change corrects or deletes something that the open messages might bring back."""
    block = memory.by_key.get(change.key or "")
    if block is None or not (block.sources or block.key in memory.claims):
        return change.kind == "scene"
    return change.kind not in NARRATIVE and (not change.keeps_text or change.status != block.status)
