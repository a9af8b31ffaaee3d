"""Handles incoming events. A window becomes a job, so that no delivery waits for a model."""

from collections.abc import Callable
from dataclasses import dataclass

from gieok_contracts.events import MemoryEdited, MemoryRevised, MessagesPurged, Summarize, TimelineForked
from gieok_contracts.memory import edited_windows
from gieok_runtime.database import Database
from gieok_runtime.events.outbox import Outbox
from gieok_writer.jobs import repository as jobs
from gieok_writer.revisions import edits
from gieok_writer.revisions.stories import lock_story

PREDECESSOR_WAIT_SECONDS = 30
"""A window waits this long for the one before it, whose event may be late or a dead letter."""


@dataclass(frozen=True)
class EventHandlers:
    database: Database
    outbox: Outbox
    wake_dispatcher: Callable[[], None]

    async def summarize(self, event: Summarize) -> None:
        async with self.database.transaction() as db:
            story = await lock_story(db, event.user_id, event.story_id)
            await jobs.upsert_timeline(db, event)
            if event.window not in story.done and event.without(story.purged):
                settled = event.after in story.done or event.after in story.purged
                await jobs.add(db, event, None if settled else event.after, PREDECESSOR_WAIT_SECONDS)
                await jobs.schedule(db, event.user_id, event.story_id, event.timeline.id)
        self.wake_dispatcher()

    async def edit(self, event: MemoryEdited) -> None:
        await self.apply_edits(event)

    async def apply_edits(self, request: MemoryEdited) -> list[MemoryRevised]:
        """Stores, publishes and returns a batch for each new change that a purge has not overtaken."""
        async with self.database.transaction() as db:
            story = await lock_story(db, request.user_id, request.story_id)
            await jobs.count_edit(db, request)
            batches = await edits.batches_for(db, request, story.done)
            kept = [rest for batch in batches if (rest := batch.without(story.purged))]
            for batch in kept:
                await story.store(batch)
            edited = edited_windows(each for batch in batches for each in batch.revisions)
            await jobs.cancel_redos(db, request.user_id, request.story_id, edited)
            await self.outbox.add(db, *kept)
        return kept

    async def fork(self, event: TimelineForked) -> None:
        async with self.database.connection() as db:
            await jobs.upsert_timeline(db, event)

    async def purge(self, event: MessagesPurged) -> None:
        key = event.user_id, event.story_id
        async with self.database.transaction() as db:
            story = await lock_story(db, *key)
            await jobs.purge(db, *key, event.numbers)
            await story.purge(event.numbers)
            await jobs.stop_waiting_for(db, *key, event.numbers)
            await jobs.schedule(db, *key, None)
        self.wake_dispatcher()
