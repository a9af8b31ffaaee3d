"""Events become rows here, so that no delivery is held open while a model thinks."""

from collections.abc import Callable
from dataclasses import dataclass

from gieok_contracts.events import MemoryEdited, MessagesPurged, Summarize, TimelineForked
from gieok_runtime.database import Database
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.events.repository import scrub_events
from gieok_writer.jobs import repository as jobs
from gieok_writer.revisions import edits
from gieok_writer.revisions import repository as revisions

PATIENCE_SECONDS = 30
"""How long a window waits for the one before it, whose event may be late or lost to the dead letters."""


@dataclass(frozen=True)
class Intake:
    database: Database
    outbox: Outbox
    wake: Callable[[], None]

    async def summarize(self, event: Summarize) -> None:
        async with self.database.transaction() as db:
            story = await revisions.lock_story(db, event.user_id, event.story_id)
            await jobs.hear_of(db, event)
            if event.window not in story.done and event.without(story.purged):
                settled = event.after in story.done or event.after in story.purged
                await jobs.add(db, event, None if settled else event.after, PATIENCE_SECONDS)
                await jobs.schedule(db, event.user_id, event.story_id, event.timeline.id)
        self.wake()

    async def edited(self, event: MemoryEdited) -> None:
        async with self.database.transaction() as db:
            await edits.apply(db, self.outbox, event)

    async def forked(self, event: TimelineForked) -> None:
        async with self.database.connection() as db:
            await jobs.hear_of(db, event)

    async def purged(self, event: MessagesPurged) -> None:
        story = event.user_id, event.story_id
        async with self.database.transaction() as db:
            await revisions.lock_story(db, *story)
            await revisions.purge(db, *story, event.numbers)
            await jobs.purge(db, *story, event.numbers)
            await scrub_events(db, *story, event.numbers)
            await jobs.stop_waiting_for(db, *story, event.numbers)
            await jobs.schedule(db, *story, None)
        self.wake()
