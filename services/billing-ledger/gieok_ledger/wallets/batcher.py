"""The batcher applies rules to wallets under their locks. Work that arrives together shares a commit."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any
from uuid import UUID

import asyncpg

from gieok_ledger.rules import holds
from gieok_ledger.rules.wallet import MoreLotsNeeded, Wallet
from gieok_ledger.wallets import repository
from gieok_ledger.wallets.repository import RowsToLoad
from gieok_runtime.database import Database
from gieok_runtime.problems import Problem, Unavailable

BATCHES_AT_ONCE = 2
WALLETS_IN_A_BATCH = 100
MAX_WAITING = 10_000
FIRST_LOTS = 4


@dataclass(slots=True)
class _Job:
    rule: Callable[[Wallet], Any]
    needs: RowsToLoad
    future: asyncio.Future[Any]

    def resolve(self, outcome: object) -> None:
        if self.future.done():  # The caller has gone.
            return
        if isinstance(outcome, Exception):
            self.future.set_exception(outcome)
        else:
            self.future.set_result(outcome)


_Batch = dict[UUID, list[_Job]]


class Batcher:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: _Batch = {}
        self._pending = 0
        self._busy: set[UUID] = set()
        self._workers: set[asyncio.Task[None]] = set()

    async def apply[T](
        self, user_id: UUID, rule: Callable[[Wallet], T], needs: RowsToLoad | None = None
    ) -> T:
        """Return once the change is durable. `rule` may be run again on a fresh copy of the wallet."""
        if self._pending >= MAX_WAITING:
            raise Unavailable("ledger_busy", "The ledger has too much to do.")
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(user_id, []).append(_Job(rule, needs or RowsToLoad(), future))
        if len(self._workers) < BATCHES_AT_ONCE:
            self._workers.add(asyncio.create_task(self._work()))
        self._pending += 1
        try:
            return await future
        finally:
            self._pending -= 1

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await asyncio.gather(*self._workers)

    async def _work(self) -> None:
        # Nothing waits for a batch to fill. Batches grow by themselves while the ones before them commit.
        try:
            while users := list(
                islice((u for u in self._waiting if u not in self._busy), WALLETS_IN_A_BATCH)
            ):
                await self._serve({user_id: self._waiting.pop(user_id) for user_id in users})
        finally:
            self._workers.remove(asyncio.current_task())  # type: ignore[arg-type]

    async def _serve(self, batch: _Batch) -> None:
        """Commit a batch. If it fails, retry it in parts, so that one wallet or job cannot fail others."""
        self._busy.update(batch)
        jobs = [job for each in batch.values() for job in each]
        try:
            outcomes = await self._commit(batch)
        except Exception as error:  # noqa: BLE001 (it is raised again to whoever asked)
            parts = _split_for_retry(batch, error)
            for part in parts:
                await self._serve(part)
            outcomes = [_as_problem(error)] * len(jobs)
        finally:
            self._busy.difference_update(batch)
        for job, outcome in zip(jobs, outcomes, strict=True):
            job.resolve(outcome)

    async def _commit(self, batch: _Batch) -> list[object]:
        try:
            return await self._transact(batch)
        except asyncpg.UniqueViolationError:  # Another wallet has just taken a payment's reference.
            return await self._transact(batch)

    async def _transact(self, batch: _Batch) -> list[object]:
        needs = {user_id: RowsToLoad() for user_id in batch}
        for user_id, jobs in batch.items():
            for job in jobs:
                needs[user_id].add(job.needs)
        outcomes: dict[UUID, list[object]] = {}
        done, next_lots = [], FIRST_LOTS
        async with self._database.transaction() as db:
            await repository.lock(db, list(batch))
            while needs:
                for user_id, wallet in (await repository.load(db, needs, next_lots)).items():
                    try:
                        outcomes[user_id] = _run(wallet, batch[user_id])
                    except MoreLotsNeeded:
                        continue
                    done.append(wallet)
                    del needs[user_id]
                next_lots *= 8
            await repository.save(db, done)
        return [outcome for user_id in batch for outcome in outcomes[user_id]]


def _run(wallet: Wallet, jobs: list[_Job]) -> list[object]:
    holds.expire(wallet)
    outcomes: list[object] = []
    for job in jobs:
        try:
            outcomes.append(job.rule(wallet))
        except Problem as refusal:
            outcomes.append(refusal)
    return outcomes


def _split_for_retry(batch: _Batch, error: Exception) -> list[_Batch]:
    if isinstance(error, Unavailable):
        return []
    if len(batch) > 1:
        return [{user_id: jobs} for user_id, jobs in batch.items()]
    ((user_id, jobs),) = batch.items()
    if len(jobs) == 1 or isinstance(error, asyncpg.LockNotAvailableError):
        return []
    return [{user_id: [job]} for job in jobs]


def _as_problem(error: Exception) -> Exception:
    if isinstance(error, asyncpg.LockNotAvailableError):
        return Unavailable("wallet_busy", "Something else holds this wallet's lock.")
    return error
