"""Stores the batches of revisions that memory-writer made."""

from gieok_contracts.events import MemoryRevised
from gieok_gateway.base.live import feed
from gieok_gateway.memory import repository
from gieok_gateway.story.timelines import lock_story
from gieok_runtime.database import Database


async def store_batches(database: Database, *batches: MemoryRevised) -> None:
    """Stores batches of one story. A batch that is outdated, repeated or purged changes nothing."""
    user_id, story_id = batches[0].user_id, batches[0].story_id
    async with database.transaction() as db:
        if await lock_story(db, user_id, story_id):
            stored = [await repository.store(db, batch) for batch in batches]
            if any(stored):
                await feed.announce(db, user_id, "memory")
