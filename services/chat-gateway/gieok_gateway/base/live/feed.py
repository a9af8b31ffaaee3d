"""Tells a user's open devices what to read again. It carries ids, never text, between replicas."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Literal
from uuid import UUID

from gieok_contracts.base import Contract
from gieok_gateway.base import sse
from gieok_runtime.database import Connection, Database
from gieok_runtime.repository import notify

CHANNEL = "gieok_live"
BACKLOG = 100

Topic = Literal["conversation", "memory", "wallet", "prices"]
RESYNC = sse.event("resync", {})


class Notice(Contract):
    user_id: UUID | None
    """None tells everyone."""
    topic: Topic
    conversation_id: UUID | None


async def announce(
    db: Connection, user_id: UUID | None, topic: Topic, conversation_id: UUID | None = None
) -> None:
    await notify(
        db, CHANNEL, Notice(user_id=user_id, topic=topic, conversation_id=conversation_id).model_dump_json()
    )


class Feed:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: dict[UUID, set[asyncio.Queue[bytes]]] = defaultdict(set)
        self._ended = False

    async def listen(self) -> None:
        await self._database.listen(CHANNEL, self._heard, self._resync)

    async def events(self, user_id: UUID) -> AsyncIterator[bytes]:
        self._listeners[user_id].add(queue := asyncio.Queue[bytes]())
        try:
            yield RESYNC
            while not self._ended:
                try:
                    yield await asyncio.wait_for(queue.get(), sse.HEARTBEAT_SECONDS)
                except TimeoutError:
                    yield sse.HEARTBEAT
        finally:
            self._listeners[user_id].remove(queue)
            if not self._listeners[user_id]:
                del self._listeners[user_id]

    def end(self) -> None:
        """Every device reconnects, and so moves to another replica."""
        self._ended = True
        self._resync()

    def _heard(self, payload: str) -> None:
        notice = Notice.model_validate_json(payload)
        event = sse.event(notice.topic, notice.model_dump(include={"conversation_id"}, exclude_none=True))
        self._tell(notice.user_id, event)

    def _resync(self) -> None:
        self._tell(None, RESYNC)

    def _tell(self, user_id: UUID | None, event: bytes) -> None:
        for queues in [self._listeners.get(user_id, set())] if user_id else self._listeners.values():
            for queue in queues:
                _offer(queue, event)


def _offer(queue: asyncio.Queue[bytes], event: bytes) -> None:
    """A device that has fallen far behind is told once to read everything again."""
    if queue.qsize() <= BACKLOG:
        queue.put_nowait(event if queue.qsize() < BACKLOG else RESYNC)
