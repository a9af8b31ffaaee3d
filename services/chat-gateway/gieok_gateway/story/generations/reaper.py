"""Finds the generations whose process has stopped renewing their lease."""

import logging
from collections.abc import Awaitable, Callable

from asyncpg import LockNotAvailableError

from gieok_gateway.story.generations import repository
from gieok_gateway.story.generations.records import EndedGeneration, Generation
from gieok_runtime.database import Connection, Database

log = logging.getLogger(__name__)

REAPED_AT_ONCE = 100


async def reap(
    database: Database, end: Callable[[Connection, Generation, EndedGeneration], Awaitable[None]]
) -> bool:
    """Calls `end` for each of them, under its story's lock. Returns True if there may be more."""
    async with database.connection() as db:
        await repository.delete_detached(db)
        expired = await repository.expired(db, REAPED_AT_ONCE)
    for generation in expired:
        try:
            async with database.transaction() as db:
                if lost := await repository.lock_expired(db, generation):
                    await end(db, generation, lost)
        except LockNotAvailableError:
            log.info("a lost reply waits for its story")
    return len(expired) == REAPED_AT_ONCE
