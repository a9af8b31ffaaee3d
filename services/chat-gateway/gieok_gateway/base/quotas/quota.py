"""Limits how much one user may store, and how often the model may work for them unpaid."""

from uuid import UUID

from gieok_gateway.base.quotas import repository as storage_repository
from gieok_gateway.settings import Settings
from gieok_runtime import model_calls_repository
from gieok_runtime.database import Connection, Database
from gieok_runtime.problems import Problem, TooMany

ROW_BYTES = 1_024
"""A row counts as up to this much more than its contents."""
USERS_AT_ONCE = 1_000
UNPAID_WAIT_SECONDS = 3_600


class Quota:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self.storage_bytes = settings.storage_megabytes * 2**20 if settings.rate_limit else None
        self._unpaid_replies = settings.unpaid_replies_per_day if settings.rate_limit else None

    def check_room(self, stored_bytes: int, more_bytes: int = 0) -> None:
        if self.storage_bytes and stored_bytes + more_bytes >= self.storage_bytes:
            detail = (
                f"An account may store {self.storage_bytes // 2**20:,} MiB, and this does not fit."
                " Delete some chats, forks or characters first."
            )
            raise Problem("storage_full", detail, status=413, bytes=stored_bytes, limit=self.storage_bytes)

    async def require_room(self, user_id: UUID) -> None:
        if self.storage_bytes:
            async with self._database.connection() as db:
                await self.require_room_for(db, user_id, 0)

    async def require_room_for(self, db: Connection, user_id: UUID, more_bytes: int) -> None:
        self.check_room(await storage_repository.stored_bytes(db, user_id), more_bytes)

    async def require_reply(self, user_id: UUID) -> None:
        """Refuses a user with too many replies that ended unread. Those are free, but cost the operator."""
        if self._unpaid_replies:
            async with self._database.connection() as db:
                calls, _ = await model_calls_repository.unpaid(db, user_id)
            if calls >= self._unpaid_replies:
                detail = f"The limit is {self._unpaid_replies:,} replies a day that end with no text."
                raise TooMany("too_many_unpaid_replies", detail, UNPAID_WAIT_SECONDS)

    async def add_up(self) -> bool:
        async with self._database.connection() as db:
            return await storage_repository.add_up(db, USERS_AT_ONCE) == USERS_AT_ONCE
