"""Applies hand edits. memory-writer makes the revisions, which are in force once its answer is stored."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from gieok_contracts.base import Service
from gieok_contracts.edits import EditResponse
from gieok_contracts.events import MemoryEdited
from gieok_contracts.memory import NARRATIVE, Block, Change
from gieok_contracts.numbers import Numbers
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.memory.batches import store_batches
from gieok_gateway.memory.cache import MemoryCache
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.events import state_of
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

    async def make(self, user: User, conversation_id: UUID, plan: ChangePlanner) -> None:
        """Makes the changes that `plan` derives from the current memory, and waits until they are stored."""
        if not (changes := plan(*await self.memories.read(user, conversation_id))):
            return
        async with (
            self.database.transaction() as db,
            self.stories.editing(db, user, conversation_id) as story,
        ):
            if any(
                each.kind not in NARRATIVE and (each.text or each.retire or each.status) for each in changes
            ):
                await story.close_window()
            numbers = await story.reserve_edits(len(changes))
        record_stored_text(change.text or "" for change in changes)
        request = MemoryEdited(
            user_id=user.id,
            story_id=story.timeline.story_id,
            timeline=state_of(story.timeline),
            position=story.position,
            changes=dict(zip(numbers, changes, strict=True)),
        )
        try:
            edited = await self.peers.ask(
                Service.WRITER, "POST", "/edits", EditResponse, body=request, seconds=ANSWER_SECONDS
            )
        except Problem:
            await cancel_edits(self.database, self.outbox, user.id, request.story_id, Numbers.of(numbers))
            raise
        await store_batches(self.database, self.outbox, *edited.batches)

    async def withdraw_unanswered(self) -> None:
        await cancel_unanswered_edits(self.database, self.outbox, timedelta(seconds=2 * ANSWER_SECONDS))


def deletion(memory: TimelineMemory, block: Block) -> Iterator[Change]:
    """Deletes a block and the unpinned blocks inside it, which would otherwise take its place."""
    yield Change(key=block.key, kind=block.kind, retire=True)
    for child in memory.children.get(block.key, ()):
        if not child.pinned:
            yield from deletion(memory, child)
