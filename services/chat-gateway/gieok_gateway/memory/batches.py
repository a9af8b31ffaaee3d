"""Stores the batches of revisions that memory-writer made."""

from gieok_contracts.events import MemoryRevised
from gieok_contracts.numbers import NOTHING
from gieok_gateway.base.live import feed
from gieok_gateway.memory import repository
from gieok_gateway.story.purge import purge
from gieok_gateway.story.timelines import lock_story
from gieok_runtime.database import Database
from gieok_runtime.events.outbox import Outbox


async def store_batches(database: Database, outbox: Outbox, *batches: MemoryRevised) -> None:
    """Stores batches of one story. A batch that is outdated, repeated or purged changes nothing."""
    user_id, story_id = batches[0].user_id, batches[0].story_id
    async with database.transaction() as db:
        if await lock_story(db, user_id, story_id):
            revised = NOTHING
            for batch in batches:
                if await repository.store(db, batch):
                    revised |= batch.sources
            if revised:
                await purge(db, outbox, user_id, story_id, NOTHING, revised)
                await feed.announce(db, user_id, "memory")
