"""Publishing to RabbitMQ, and consuming with delayed retries and dead letters."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from aio_pika.abc import AbstractRobustConnection
from aio_pika.exceptions import CONNECTION_EXCEPTIONS, ChannelInvalidStateError
from faststream import AckPolicy
from faststream.rabbit import Channel, RabbitBroker, RabbitExchange, RabbitMessage
from opentelemetry import trace
from pydantic import ValidationError

from gieok_contracts.base import Service
from gieok_contracts.events import EVENTS, Event
from gieok_runtime import metrics
from gieok_runtime.database import Database
from gieok_runtime.dead_letters import DeadLetters, Handlers
from gieok_runtime.problems import Unavailable
from gieok_runtime.telemetry import continue_trace, current_trace, span
from gieok_runtime.topology import Topology

log = logging.getLogger(__name__)

E = TypeVar("E", bound=Event)
OUTAGES = (*CONNECTION_EXCEPTIONS, ChannelInvalidStateError)
CONFIRM_SECONDS = 5
ATTEMPTS, ERROR = "gieok-attempts", "gieok-error"


class Broker:
    def __init__(self, url: str, service: Service, topology: Topology, database: Database) -> None:
        self._service, self._topology = service, topology
        self._connection: AbstractRobustConnection | None = None
        self._connecting: asyncio.Task[None] | None = None
        self.handlers: Handlers = {}
        self.dead_letters = DeadLetters(database, service, self.handlers)
        self.first_connected = asyncio.Event()
        self._rabbit = RabbitBroker(
            url,
            timeout=CONFIRM_SECONDS,
            reconnect_interval=1,
            graceful_timeout=5,
            default_channel=Channel(on_return_raises=True),
            logger=None,
            apply_types=False,  # injecting arguments costs a trip to a thread for every message
        )
        self._rabbit.subscriber(
            topology.dead_letters(service),
            channel=Channel(prefetch_count=1),
            ack_policy=AckPolicy.NACK_ON_ERROR,
            decoder=_undecoded,
            no_reply=True,
            include_in_schema=False,
        )(self._file_dead_letter)

    @property
    def connected(self) -> bool:
        return self._connection is not None and self._connection.connected.is_set()

    def consume(self, kind: type[E], handler: Callable[[E], Awaitable[None]], *, at_once: int = 4) -> None:
        """`handler` must be idempotent. If it raises, the event comes again later."""

        async def receive(message: RabbitMessage) -> None:
            with continue_trace(message.headers), span(f"process {kind.topic}", trace.SpanKind.CONSUMER):
                await process(message)

        async def process(message: RabbitMessage) -> None:
            try:
                event = kind.model_validate_json(message.body)
            except ValidationError as error:
                await self._retry(kind.topic, message, error, hopeless=True)
                return
            try:
                await handler(event)
            except Exception as error:  # noqa: BLE001 (whatever went wrong, the event must not be lost)
                await self._retry(kind.topic, message, error, hopeless=False)
            else:
                metrics.EVENTS.add(1, {"topic": kind.topic, "outcome": "ok"})

        self.handlers[kind.topic] = handler
        self._rabbit.subscriber(
            self._topology.inbox(self._service, kind.topic),
            self._topology.events,
            channel=Channel(prefetch_count=at_once),
            ack_policy=AckPolicy.NACK_ON_ERROR,
            decoder=_undecoded,
            no_reply=True,
        )(receive)

    async def connect(self) -> None:
        """Does nothing once it has succeeded: from then on the client reconnects by itself."""
        if not self._connection:
            # Cancelled half way, it would leave a dead channel on which `close` then fails.
            self._connecting = asyncio.create_task(self._connect())
            await asyncio.shield(self._connecting)

    async def _connect(self) -> None:
        try:
            connection = await self._rabbit.connect()
            for queue, exchange in self._topology.queues():
                declared = await self._rabbit.declare_queue(queue)
                if exchange:
                    await declared.bind(await self._rabbit.declare_exchange(exchange), queue.routing_key)
            await self._rabbit.start()
        except OUTAGES as error:
            await self._rabbit.stop()
            raise Unavailable("broker_unavailable", f"RabbitMQ is out of reach: {_name(error)}.") from error
        self._connection = connection
        self.first_connected.set()

    async def close(self) -> None:
        if self._connecting:
            with suppress(Unavailable, TimeoutError):
                await asyncio.wait_for(self._connecting, CONFIRM_SECONDS)
        self._connection = None
        await self._rabbit.stop()

    async def publish(self, topic: str, body: bytes, trace_context: Mapping[str, str]) -> None:
        with continue_trace(trace_context), span(f"publish {topic}", trace.SpanKind.PRODUCER):
            await self._send(topic, body, self._topology.events, topic, {})

    async def _send(
        self, topic: str, body: bytes, exchange: RabbitExchange | None, key: str, headers: dict[str, Any]
    ) -> None:
        try:
            async with asyncio.timeout(CONFIRM_SECONDS):
                await self._rabbit.publish(
                    body,
                    exchange=exchange,
                    routing_key=key,
                    headers=headers | current_trace(),
                    persist=True,
                    message_type=topic,
                    content_type="application/json",
                )
        except OUTAGES as error:
            raise Unavailable("broker_unavailable", f"RabbitMQ did not confirm: {_name(error)}.") from error

    async def _retry(self, topic: str, message: RabbitMessage, error: Exception, *, hopeless: bool) -> None:
        trace.get_current_span().set_status(trace.StatusCode.ERROR, _name(error))
        delays = self._topology.retry_seconds
        attempts = int(message.headers.get(ATTEMPTS, 0))
        # An outage says nothing against the event, so it uses up no attempt.
        if not isinstance(error, Unavailable):
            attempts += 1
            log.error("attempt %d at %s failed", attempts, topic, exc_info=error)
        headers = {ATTEMPTS: attempts, ERROR: _name(error)}
        dead = hopeless or attempts > len(delays)
        metrics.EVENTS.add(1, {"topic": topic, "outcome": "dead" if dead else "retry"})
        if dead:
            await self._send(
                topic, message.body, None, self._topology.dead_letters(self._service).name, headers
            )
        else:
            delay = self._topology.delay(delays[max(attempts - 1, 0)])
            await self._send(
                topic, message.body, delay, self._topology.inbox(self._service, topic).name, headers
            )

    async def _file_dead_letter(self, message: RabbitMessage) -> None:
        topic = message.raw_message.type if message.raw_message.type in EVENTS else "unknown"
        try:
            with continue_trace(message.headers):
                await self.dead_letters.file(topic, message.body, message.headers.get(ERROR, "DeliveryLimit"))
        except Exception:
            await asyncio.sleep(1)  # a refused delivery comes straight back
            raise


async def _undecoded(message: Any) -> Any:
    """A handler gets the message itself, so that a body that cannot be parsed is filed and not lost."""
    return message


def _name(error: BaseException) -> str:
    return type(error).__name__
