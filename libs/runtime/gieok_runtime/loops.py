"""Repeats a service's work in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from gieok_runtime.problems import Unavailable

log = logging.getLogger(__name__)


class Loop:
    """Runs `step` every `seconds`, when woken, and again at once for as long as it reports more to do."""

    def __init__(self, step: Callable[[], Awaitable[bool | None]], seconds: float) -> None:
        self._step, self._seconds = step, seconds
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        outage, task = None, asyncio.current_task()
        while True:
            self._woken.clear()
            try:
                more, outage = await self._step(), None
            except Unavailable as error:
                if error.code != outage:
                    log.warning("background work waits: %s", error.detail)
                more, outage = False, error.code
            except Exception:
                log.exception("background work failed, and will be tried again")
                more = False
            if task and task.cancelling():  # An error in a step's cleanup can hide its cancellation.
                raise asyncio.CancelledError
            if not more:
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._seconds):
                        await self._woken.wait()
