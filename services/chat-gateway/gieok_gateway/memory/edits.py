"""Applies hand edits.

memory-writer makes the revisions. Its answer is stored in one transaction with all that follows from it, so
an edit that fails or is cut off by a crash changes nothing.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import UUID

from gieok_contracts.base import Service
from gieok_contracts.edits import EditResponse
from gieok_contracts.events import MemoryEdited, MemoryRevised
from gieok_contracts.memory import NARRATIVE, Change
from gieok_contracts.numbers import Numbers
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.memory import pins, repository
from gieok_gateway.memory.batches import store_answer
from gieok_gateway.memory.cache import MemoryCache
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.memory.takeovers import Takeover, Takeovers
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.editor import StoryEditor
from gieok_gateway.story.events import state_of
from gieok_gateway.story.reader import StoryReader
from gieok_gateway.story.stories import Stories
from gieok_gateway.story.timelines import cancel_edits, cancel_unanswered_edits
from gieok_runtime.database import Database
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.peers import Peers
from gieok_runtime.problems import Conflict, Problem
from gieok_runtime.workload import record_stored_text

ANSWER_SECONDS = 30
ATTEMPTS = 8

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
        """Makes the changes that `plan` derives from the current memory, and waits until they are stored.

        If one of their blocks has changed by then, they are given up and planned again.
        """
        for _ in range(ATTEMPTS):
            context, memory = await self.memories.read(user, conversation_id)
            if not (changes := plan(context, memory)):
                return
            pins.require_room(memory.blocks, changes, self.budget)
            takeovers = await self._takeovers(context, memory, changes)
            async with self._editing(context) as story:
                unsettled = await story.reserved_edits()
                numbered = dict(zip(await story.reserve_edits(len(takeovers)), takeovers, strict=True))
            batches = await self._write(story, numbered, unsettled)
            async with self._editing(context) as story:
                if await _is_as_planned(story, memory, numbered):
                    await store_answer(story.db, batches)
                    await _take_over(story, memory, numbered)
                    return
            await self._cancel(story, numbered)
        raise Conflict("memory_changed", "This memory keeps being changed elsewhere. Try again.")

    @asynccontextmanager
    async def _editing(self, context: ConversationContext) -> AsyncIterator[StoryEditor]:
        async with (
            self.database.transaction() as db,
            self.stories.editing(db, context.user, context.conversation_id) as story,
        ):
            yield story

    async def _takeovers(
        self, context: ConversationContext, memory: TimelineMemory, changes: Sequence[Change]
    ) -> list[Takeover]:
        takeovers = await asyncio.to_thread(Takeovers, memory, context.timeline.live, context.names, changes)
        async with self.database.connection() as db:
            messages = await StoryReader(db, context).numbered(takeovers.needed)
        return await asyncio.to_thread(takeovers.planned, messages)

    async def _write(
        self, story: StoryEditor, takeovers: Mapping[int, Takeover], unsettled: Numbers
    ) -> list[MemoryRevised]:
        request = MemoryEdited(
            user_id=story.timeline.user_id,
            story_id=story.timeline.story_id,
            timeline=state_of(story.timeline),
            position=story.position,
            changes={number: each.change for number, each in takeovers.items()},
            unsettled=unsettled,
        )
        record_stored_text(change.text or "" for change in request.changes.values())
        try:
            edited = await self.peers.ask(
                Service.WRITER, "POST", "/edits", EditResponse, body=request, seconds=ANSWER_SECONDS
            )
        except Problem:
            await self._cancel(story, takeovers)
            raise
        return edited.batches

    async def _cancel(self, story: StoryEditor, numbers: Iterable[int]) -> None:
        user_id, story_id = story.timeline.user_id, story.timeline.story_id
        await cancel_edits(self.database, self.outbox, user_id, story_id, Numbers.of(numbers))

    async def withdraw_unanswered(self) -> None:
        await cancel_unanswered_edits(self.database, self.outbox, timedelta(seconds=2 * ANSWER_SECONDS))


async def _is_as_planned(
    story: StoryEditor, memory: TimelineMemory, takeovers: Mapping[int, Takeover]
) -> bool:
    """True if the edits are still reserved, and their blocks are as `memory` has them."""
    keys = [each.change.key for each in takeovers.values() if each.change.key]
    read = {each.id for key in keys for each in memory.histories.get(key, ())}
    is_reserved = Numbers.of(takeovers) <= story.timeline.live
    return is_reserved and read == await repository.visible_ids(story.db, story.timeline, keys)


async def _take_over(story: StoryEditor, memory: TimelineMemory, numbered: Mapping[int, Takeover]) -> None:
    """The claims come first, so that every window that is asked for here is masked."""
    takeovers = numbered.values()
    await story.add_claims(
        [replace(each.claim, number=number) for number, each in numbered.items() if each.claim]
    )
    undoing = Numbers.of(number for number, each in numbered.items() if each.undoes)
    await story.withdraw_edits(
        Numbers.union([undoing, *(each.change.replaces for each in takeovers)]),
        [claim for each in takeovers for claim in each.orphans],
    )
    # The job that would redo a window of quotations holds its messages unmasked, so the window starts anew.
    summarized = Numbers.of(each.number for each in memory.windows if not each.interim)
    await story.retell(
        Numbers.union(each.retold for each in takeovers),
        summarized - Numbers.union(each.blended for each in takeovers),
    )
    if any(_overrules(memory, each.change) for each in takeovers if not each.undoes):
        await story.close_window()


def _overrules(memory: TimelineMemory, change: Change) -> bool:
    """True if the change corrects or deletes something that the open messages might bring back."""
    block = memory.by_key.get(change.key or "")
    if block is None or not (block.sources or block.key in memory.claims):
        return change.kind == "scene"
    return change.kind not in NARRATIVE and (not change.keeps_text or change.status != block.status)
