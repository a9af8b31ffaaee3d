"""Makes a request wait while its user is past their share of the replica."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from time import monotonic
from uuid import UUID

from litestar.types import Message, Receive, ReceiveMessage, Send

from gieok_gateway.http.admission.kinds import later_seconds
from gieok_runtime.budgets import Budget
from gieok_runtime.problems import TooMany
from gieok_runtime.semaphores import KeyedSemaphore

WAIT_SECONDS, WAITING = 60, 256
CHUNK_BYTES = 2**20


class Lane:
    """It paces one kind of request."""

    def __init__(self, budget: Budget, at_once: int) -> None:
        self._budget, self._shares = budget, KeyedSemaphore(at_once, _too_busy)

    @asynccontextmanager
    async def turn(
        self, user_id: UUID, receive: Receive, send: Send, route: str
    ) -> AsyncIterator[tuple[Receive, Send]]:
        """Waits before the body is read, so that a request that waits takes no memory."""
        if self._shares.demand(user_id) >= WAITING:
            raise _too_busy()
        async with AsyncExitStack() as slot:
            await slot.enter_async_context(self._shares.acquire(user_id, WAIT_SECONDS))
            request = _Request(self._budget, user_id, receive, send, slot, route)
            await request.rest()
            yield request.receive, request.send


@dataclass
class _Request:
    """It charges the time that the server works, and not the time that the caller's connection takes."""

    budget: Budget
    user_id: UUID
    _receive: Receive
    _send: Send
    slot: AsyncExitStack
    route: str
    since: float = 0
    received_bytes: int = 0

    async def rest(self) -> None:
        if seconds := self.budget.delay_seconds(self.user_id):
            await asyncio.sleep(seconds)
        self.since = monotonic()

    async def receive(self) -> ReceiveMessage:
        message = await self._receive()
        if message["type"] == "http.request":
            self.since = monotonic()
            self.received_bytes += len(message.get("body", b""))
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start" and message["status"] >= 500:
            self.since = monotonic()  # Waiting out an outage is no work.
        if message["type"] == "http.response.start":
            self.budget.charge(
                self.user_id, later_seconds(self.route, message["status"], self.received_bytes)
            )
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
            await self.rest()

    @contextmanager
    def _charging(self) -> Iterator[None]:
        self.budget.charge(self.user_id, monotonic() - self.since)
        yield
        self.since = monotonic()


def _too_busy() -> TooMany:
    return TooMany("too_busy", "Too many of your requests are waiting. Let them end first.", 5)
