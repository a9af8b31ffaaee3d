"""Makes a request wait while its user is past their share of the replica."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from time import monotonic
from uuid import UUID

from litestar.types import Message, Receive, ReceiveMessage, Send

from gieok_runtime.budgets import Budget
from gieok_runtime.problems import TooMany
from gieok_runtime.semaphores import KeyedSemaphore
from gieok_runtime.workload import Workload, current_workload

WAIT_SECONDS, WAITING = 60, 256
CHUNK_BYTES = 2**20
SECONDS_PER_TEXT_BYTE = 4 / 2**20
"""Text that enters a story keeps the broker, the database and the other services busy about this long."""


class Lane:
    """Paces one kind of request, by the time that it takes and by the text that it stores."""

    def __init__(self, time: Budget, text: Budget, at_once: int) -> None:
        self._time, self._text, self._slots = time, text, KeyedSemaphore(at_once, _too_busy)

    @asynccontextmanager
    async def admit(
        self, user_id: UUID, receive: Receive, send: Send, *, brings_text: bool
    ) -> AsyncIterator[tuple[Receive, Send]]:
        """Waits before the body is read, so that a request that waits takes no memory."""
        if self._slots.demand(user_id) >= WAITING:
            raise _too_busy()
        async with AsyncExitStack() as slot:
            await slot.enter_async_context(self._slots.acquire(user_id, WAIT_SECONDS))
            if brings_text:
                await self._text.wait(user_id)
            request = _Request(self._time, user_id, receive, send, slot, workload := Workload())
            await request.wait_for_budget()
            try:
                with current_workload.set(workload):
                    yield request.receive, request.send
            finally:
                self._text.charge(user_id, workload.stored_bytes * SECONDS_PER_TEXT_BYTE)


@dataclass
class _Request:
    """Counts the time that the server works, and not what the caller's connection or an outage takes."""

    budget: Budget
    user_id: UUID
    _receive: Receive
    _send: Send
    slot: AsyncExitStack
    workload: Workload
    since: float = 0

    async def wait_for_budget(self) -> None:
        await self.budget.wait(self.user_id)
        self.since = monotonic()

    async def receive(self) -> ReceiveMessage:
        message = await self._receive()
        if message["type"] == "http.request":
            self.since = monotonic()
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start" and message["status"] >= 500:
            self.since = monotonic()  # Waiting out an outage is no work.
        with self._charging():
            if message["type"] != "http.response.body":
                await self._send(message)
                return
            # In pieces, an answer that nobody reads keeps its slot, and does not pile up in a buffer.
            body, more = message["body"], message.get("more_body", False)
            for start in range(0, len(body) or 1, CHUNK_BYTES):
                end = start + CHUNK_BYTES
                await self._send(
                    {
                        "type": "http.response.body",
                        "body": body[start:end],
                        "more_body": more or end < len(body),
                    }
                )
        if more:  # A stream holds little at a time, and may take long.
            await self.slot.aclose()
            await self.wait_for_budget()

    @contextmanager
    def _charging(self) -> Iterator[None]:
        self.budget.charge(self.user_id, max(monotonic() - self.since - self.workload.outage_seconds, 0))
        self.workload.outage_seconds = 0
        yield
        self.since = monotonic()


def _too_busy() -> TooMany:
    return TooMany("too_busy", "Too many of your requests are waiting. Let them end first.", 5)
