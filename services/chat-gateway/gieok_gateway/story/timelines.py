"""The layers above reach all timelines of a story here, where they have no conversation to start from."""

from datetime import timedelta
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_gateway.story import timelines_repository as repository
from gieok_gateway.story.purge import purge
from gieok_runtime.database import Connection, Database
from gieok_runtime.events.outbox import Outbox


async def lock_story(db: Connection, user_id: UUID, story_id: UUID) -> bool:
    """Locks a story for the rest of the transaction. Returns False if it is gone."""
    return await repository.lock(db, user_id, story_id)


async def live_numbers(db: Connection, user_id: UUID, story_id: UUID) -> Numbers:
    """Returns the numbers that are live in any timeline of a story."""
    return await repository.live_anywhere(db, user_id, story_id)


async def cancel_edits(
    database: Database, outbox: Outbox, user_id: UUID, story_id: UUID, numbers: Numbers
) -> None:
    """Takes back the numbers that were reserved for hand edits which memory-writer did not make."""
    async with database.transaction() as db:
        if await repository.lock(db, user_id, story_id):
            await repository.withdraw_everywhere(db, user_id, story_id, numbers)
            await purge(db, outbox, user_id, story_id, numbers)


async def cancel_unanswered_edits(database: Database, outbox: Outbox, age: timedelta) -> None:
    """Cancels the edits that a crash left between their reservation and the answer."""
    async with database.connection() as db:
        lost = await repository.unanswered_edits(db, age)
    for user_id, story_id, number in lost:
        await cancel_edits(database, outbox, user_id, story_id, Numbers.of([number]))
