"""Leases jobs into this replica's slots, and keeps some slots free for live chats."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from gieok_contracts.jobs import Backlog
from gieok_runtime import metrics
from gieok_runtime.database import Database
from gieok_runtime.loops import Loop
from gieok_runtime.problems import Unavailable
from gieok_writer.jobs import repository
from gieok_writer.jobs.repository import Lease, Priority
from gieok_writer.jobs.worker import Worker
from gieok_writer.settings import Settings

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, database: Database, worker: Worker, settings: Settings) -> None:
        self._database, self._worker = database, worker
        self._slots, self._lease_seconds = settings.slots, settings.lease_seconds
        self._slots_per_user = max(self._slots // 4, 1) if settings.rate_limit else self._slots
        self._redo_seconds = settings.summary_redo_seconds
        self._running: dict[asyncio.Task[None], Lease] = {}
        self.claiming = Loop(self._claim, seconds=1)
        self.renewing = Loop(self._renew, seconds=self._lease_seconds / 3)
        self.probing = Loop(self._probe, seconds=self._redo_seconds / 2)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """On exit, cancels the running jobs and releases their leases for another replica to take."""
        try:
            yield
        finally:
            interrupted = dict(self._running)
            for task in interrupted:
                task.cancel()
            await asyncio.gather(*interrupted, return_exceptions=True)
            with suppress(Unavailable):
                for lease in interrupted.values():
                    await self._worker.release(lease)

    async def backlog(self) -> Backlog:
        async with self._database.connection() as db:
            return await repository.backlog(db)

    async def measure(self) -> None:
        for kind, windows in await self.backlog():
            metrics.MEMORY_BACKLOG.set(windows, kind=kind)

    async def _claim(self) -> bool:
        if len(self._running) >= self._slots:
            return False
        backlog = sum(lease.priority > Priority.LIVE for lease in self._running.values())
        lowest = Priority.REDO if self._worker.can_redo else Priority.BULK
        lowest = lowest if backlog < max(self._slots // 2, 1) else Priority.LIVE
        users = Counter(lease.user_id for lease in self._running.values())
        at_limit = [user_id for user_id, jobs in users.items() if jobs >= self._slots_per_user]
        async with self._database.connection() as db:
            lease = await repository.claim(db, lowest, self._lease_seconds, at_limit)
        if lease:
            self._running[task := asyncio.create_task(self._worker.work(lease))] = lease
            task.add_done_callback(self._ended)
        return lease is not None

    def _ended(self, task: asyncio.Task[None]) -> None:
        del self._running[task]
        if not task.cancelled() and (error := task.exception()):
            log.error("a job failed, and will run again when its lease ends", exc_info=error)
        self.claiming.wake()

    async def _probe(self) -> None:
        async with self._database.connection() as db:
            await repository.probe_outage(db, self._redo_seconds)

    async def _renew(self) -> None:
        if self._running:
            async with self._database.connection() as db:
                await repository.renew(db, list(self._running.values()), self._lease_seconds)
