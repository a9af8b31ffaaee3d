"""Keeps one user from taking all of something that everyone needs."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager


class KeyedSemaphore:
    """A semaphore for each key. It is kept only while someone holds it or waits for it."""

    def __init__(self, most: int, refusal: Callable[[], Exception]) -> None:
        self._most, self._refusal = most, refusal
        self._semaphores: dict[Hashable, asyncio.Semaphore] = {}
        self._takers = Counter[Hashable]()

    def demand(self, key: Hashable) -> int:
        """Counts those who hold a share under this key or wait for one."""
        return self._takers[key]

    @asynccontextmanager
    async def acquire(self, key: Hashable, wait_seconds: float) -> AsyncIterator[None]:
        if key not in self._semaphores:
            self._semaphores[key] = asyncio.Semaphore(self._most)
        semaphore = self._semaphores[key]
        self._takers[key] += 1
        try:
            try:
                async with asyncio.timeout(wait_seconds if semaphore.locked() else None):
                    await semaphore.acquire()
            except TimeoutError:
                raise self._refusal() from None
            try:
                yield
            finally:
                semaphore.release()
        finally:
            self._takers[key] -= 1
            if not self._takers[key]:
                del self._takers[key], self._semaphores[key]
