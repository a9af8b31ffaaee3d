"""Stores the batches of revisions that memory-writer made."""

from collections.abc import Sequence

from gieok_contracts.events import MemoryRevised
from gieok_gateway.base.live import feed
from gieok_gateway.memory import repository
from gieok_gateway.story.timelines import lock_story
from gieok_runtime.database import Connection, Database


async def store_batch(database: Database, batch: MemoryRevised) -> None:
    """Stores a batch from an event. One that is outdated, repeated or purged changes nothing.

    Nor does an edit that a request waits for. Only `store_answer` puts that in force.
    """
    async with database.transaction() as db:
        if await lock_story(db, batch.user_id, batch.story_id) and await repository.store(db, batch):
            await feed.announce(db, batch.user_id, "memory")


async def store_answer(db: Connection, batches: Sequence[MemoryRevised]) -> None:
    """Stores the batches of reserved edits. Call it under their story's lock."""
    await repository.store_reserved(db, batches)
    await feed.announce(db, batches[0].user_id, "memory")
