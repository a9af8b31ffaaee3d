"""Erases an account here, and tells the other services to do the same."""

from contextlib import suppress
from uuid import UUID

from asyncpg import DeadlockDetectedError

from gieok_contracts.events import UserErased
from gieok_gateway.base.accounts import users
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.features.erasure import repository
from gieok_gateway.story.generations.lifecycle import StoryChanged, abandon
from gieok_runtime.database import Database
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.repository import delete_rows_of, mark_erased

ERASURE_RETRIES = 5


async def erase(database: Database, outbox: Outbox, billing: Billing, user_id: UUID) -> None:
    # It needs every lock that the user's requests take, and they take them in no single order.
    for _ in range(ERASURE_RETRIES):
        with suppress(DeadlockDetectedError):
            return await _erase(database, outbox, billing, user_id)
    return await _erase(database, outbox, billing, user_id)


async def _erase(database: Database, outbox: Outbox, billing: Billing, user_id: UUID) -> None:
    async with database.transaction() as db:
        await repository.lock_everything(db, user_id)
        await users.require(db, user_id)
        for conversation_id in await repository.busy_conversations(db, user_id):
            await abandon(db, billing, user_id, conversation_id, StoryChanged())
        await repository.vacate_subject(db, user_id)
        await mark_erased(db, user_id)
        await delete_rows_of(db, user_id)
        await outbox.add(db, UserErased(user_id=user_id))
