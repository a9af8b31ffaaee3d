"""Keeps one user from taking all of something that everyone needs."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager


class KeyedSemaphore:
    """Keeps a semaphore for each key, for as long as someone holds it or waits for it."""

    def __init__(self, limit: int, timeout_error: Callable[[], Exception]) -> None:
        self._limit, self._timeout_error = limit, timeout_error
        self._semaphores: dict[Hashable, asyncio.Semaphore] = {}
        self._demand = Counter[Hashable]()

    def demand(self, key: Hashable) -> int:
        """Count the tasks that hold this key's semaphore or wait for it."""
        return self._demand[key]

    @asynccontextmanager
    async def acquire(self, key: Hashable, wait_seconds: float) -> AsyncIterator[None]:
        if key not in self._semaphores:
            self._semaphores[key] = asyncio.Semaphore(self._limit)
        semaphore = self._semaphores[key]
        self._demand[key] += 1
        try:
            try:
                async with asyncio.timeout(wait_seconds if semaphore.locked() else None):
                    await semaphore.acquire()
            except TimeoutError:
                raise self._timeout_error() from None
            try:
                yield
            finally:
                semaphore.release()
        finally:
            self._demand[key] -= 1
            if not self._demand[key]:
                del self._demand[key], self._semaphores[key]
