"""Erases a user's rows, and keeps late events from storing them again."""

from collections.abc import Awaitable, Callable
from uuid import UUID

from gieok_contracts.events import Event, UserErased
from gieok_runtime import repository
from gieok_runtime.database import Database


class Erasure:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def erase(self, event: UserErased) -> None:
        # The tombstone commits first: a handler under way sees it afterwards, or has committed by then.
        async with self._database.connection() as db:
            await repository.mark_erased(db, event.user_id)
        await self.delete_if_erased(event.user_id)

    def guard[E: Event](self, handler: Callable[[E], Awaitable[None]]) -> Callable[[E], Awaitable[None]]:
        """Wrap a handler that stores its event's data, so that it leaves nothing of an erased user."""

        async def guarded(event: E) -> None:
            if not await self.delete_if_erased(event.user_id):
                await handler(event)
                await self.delete_if_erased(event.user_id)

        return guarded

    async def delete_if_erased(self, user_id: UUID) -> bool:
        """If the user is erased, delete their rows and return true."""
        async with self._database.connection() as db:
            if erased := await repository.is_erased(db, user_id):
                await repository.delete_rows_of(db, user_id)
        return erased
