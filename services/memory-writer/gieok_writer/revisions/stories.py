"""Stores and purges a story's revisions, always under the story's lock."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.events import MemoryRevised
from gieok_contracts.numbers import Numbers
from gieok_runtime.database import Connection
from gieok_runtime.events.repository import scrub_events
from gieok_runtime.repository import purged_from
from gieok_writer.revisions import repository


@dataclass(frozen=True)
class LockedStory:
    """The transaction of `db` holds this story's lock. Both sets are as they were when it took the lock."""

    db: Connection
    user_id: UUID
    story_id: UUID
    done: Numbers
    """These are the sources of the batches that are stored."""
    purged: Numbers

    async def store(self, batch: MemoryRevised, quotations: Iterable[UUID] = ()) -> None:
        """Stores a batch in place of any earlier edition. `quotations` names the revisions no model wrote."""
        await repository.replace_batch(self.db, batch, quotations)

    async def purge(self, numbers: Numbers) -> None:
        """Removes what came from these numbers from revisions and waiting events, and leaves a tombstone."""
        await repository.purge(self.db, self.user_id, self.story_id, numbers)
        await scrub_events(self.db, self.user_id, self.story_id, numbers)


async def lock_story(db: Connection, user_id: UUID, story_id: UUID) -> LockedStory:
    done = await repository.lock_or_create(db, user_id, story_id)
    # The tombstone is read by a second statement, which sees a purge that committed during the wait.
    return LockedStory(db, user_id, story_id, done, await purged_from(db, user_id, story_id))
