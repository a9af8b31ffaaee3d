"""Wraps one connection to RabbitMQ. It is never repaired: once it fails, another takes its place."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from typing import Any

from aio_pika import Message
from aio_pika.abc import AbstractIncomingMessage, AbstractRobustConnection
from aio_pika.exceptions import CONNECTION_EXCEPTIONS, ChannelInvalidStateError, PublishError
from fast_depends.pydantic import PydanticSerializer
from faststream.exceptions import IncorrectState
from faststream.rabbit import Channel, RabbitBroker, RabbitQueue

from gieok_contracts.base import Contract
from gieok_runtime.events.subscriptions import Subscription
from gieok_runtime.events.topology import Topology
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Unavailable

OUTAGES = (*CONNECTION_EXCEPTIONS, ChannelInvalidStateError, IncorrectState)
CONFIRM_SECONDS, DECLARE_SECONDS, CLOSE_SECONDS = 5, 30, 7
REPLY_TO = "amq.rabbitmq.reply-to"


class BrokerUnavailable(Unavailable):
    def __init__(self, cause: str = "not connected") -> None:
        super().__init__("broker_unavailable", f"RabbitMQ is out of reach: {cause}.")


class BrokerConnection:
    def __init__(
        self, url: str, topology: Topology, subscriptions: Sequence[Subscription], on_loss: Callable[[], None]
    ) -> None:
        self.alive = False
        self._topology, self._on_loss = topology, on_loss
        self._connection: AbstractRobustConnection | None = None
        self._replies: dict[str, asyncio.Future[bytes]] = {}
        self._queues_to_probe = cycle([each.queue.name for each in subscriptions])
        self._rabbit = RabbitBroker(
            url,
            timeout=CONFIRM_SECONDS,
            graceful_timeout=CONFIRM_SECONDS,
            default_channel=Channel(on_return_raises=True),
            logger=None,
            # FastStream validates a message inside a model of its own, which would quote chat text in errors.
            serializer=PydanticSerializer(
                {"hide_input_in_errors": True, "arbitrary_types_allowed": True}, use_fastdepends_errors=False
            ),
            routers=[each.router() for each in subscriptions],
        )

    async def open(self) -> None:
        """Declare every queue, because the broker may have lost them all, and begin to consume."""
        async with _deadline(DECLARE_SECONDS):
            self._connection = await self._rabbit.connect()
            for queue, exchange in self._topology.queues():
                declared = await self._rabbit.declare_queue(queue)
                if exchange:
                    await declared.bind(await self._rabbit.declare_exchange(exchange), queue.routing_key)
            # A request must leave on the channel that its reply comes back on.
            self._request_channel = await self._connection.channel()
            replies = await self._request_channel.get_queue(REPLY_TO, ensure=False)
            await replies.consume(self._on_reply, no_ack=True)
            await self._rabbit.start()
            await self.probe()
        self._connection.close_callbacks.add(self._mark_lost)
        self.alive = True

    async def probe(self) -> None:
        """Raise if the broker is frozen, blocks publishers or has lost a queue. A call checks one queue."""
        await self.publish(b"", routing_key=f"{self._topology.prefix}.probe", mandatory=False)
        async with _deadline(CONFIRM_SECONDS):
            channel = await self._request_channel.get_underlay_channel()
            await channel.queue_declare(next(self._queues_to_probe), passive=True)

    async def publish(self, body: bytes | Contract, **properties: Any) -> None:
        async with _deadline(CONFIRM_SECONDS):
            try:
                await self._rabbit.publish(body, content_type="application/json", **properties)
            except PublishError:  # Its queue is gone.
                self._mark_lost()
                raise

    async def request(self, queue: RabbitQueue, body: bytes, seconds: float) -> bytes:
        """Send a request and return its reply. FastStream's `request` would allow only one at a time."""
        correlation_id = new_id().hex
        reply = self._replies[correlation_id] = asyncio.Future[bytes]()
        request = Message(body, correlation_id=correlation_id, reply_to=REPLY_TO, expiration=seconds)
        try:
            async with _deadline(seconds):
                await self._request_channel.default_exchange.publish(request, queue.name)
                return await reply
        finally:
            del self._replies[correlation_id]

    async def close(self) -> None:
        """Close the connection. Running handlers may finish first, but only if it still works."""
        was_alive, self.alive = self.alive, False
        if was_alive:
            with suppress(BrokerUnavailable):
                async with _deadline(CLOSE_SECONDS):
                    await self._rabbit.stop()
        if self._connection:
            with suppress(BrokerUnavailable):
                async with _deadline(CONFIRM_SECONDS):
                    await self._connection.close()

    def _mark_lost(self, *_why: object) -> None:
        self.alive = False
        self._on_loss()

    async def _on_reply(self, message: AbstractIncomingMessage) -> None:
        if (reply := self._replies.get(message.correlation_id or "")) and not reply.done():
            reply.set_result(message.body)


@asynccontextmanager
async def _deadline(seconds: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except OUTAGES as error:
        raise BrokerUnavailable(type(error).__name__) from error
    except asyncio.CancelledError as error:
        # The client cancels every wait on a connection that it gives up, which must not end our task.
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        raise BrokerUnavailable("the connection was closed") from error
