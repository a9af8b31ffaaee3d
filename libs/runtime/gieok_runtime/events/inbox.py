"""Consumes events: runs their handlers, retries those that fail, and sends a receipt for each."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any
from uuid import UUID

from faststream.rabbit import RabbitMessage
from opentelemetry import trace

from gieok_contracts.base import Service
from gieok_contracts.deliveries import Delivered, Delivery, EventKey, Outcome, Receipts
from gieok_contracts.events import EVENTS, Event
from gieok_runtime import metrics
from gieok_runtime.database import Database
from gieok_runtime.events.broker import Broker
from gieok_runtime.events.dead_letters import DeadLetters, Handlers
from gieok_runtime.events.parsing import UnparsedEvent, parse_event
from gieok_runtime.events.subscriptions import MessageHandler, Subscription
from gieok_runtime.loops import Loop
from gieok_runtime.problems import NotFound, Unavailable
from gieok_runtime.semaphores import KeyedSemaphore
from gieok_runtime.telemetry import continue_trace, span

log = logging.getLogger(__name__)

ATTEMPTS, ERROR = "gieok-attempts", "gieok-error"
PRODUCER, USER_ID, EVENT_ID = ORIGIN = "gieok-producer", "gieok-user", "gieok-event"
"""These headers say whom to send a receipt to, and for what."""
RECEIPT_SECONDS = 1
USER_WAIT_SECONDS = 1
"""An event waits this long behind others of its user. Then it is postponed."""


class Inbox:
    def __init__(self, service: Service, broker: Broker, database: Database) -> None:
        self._service, self._broker, self._topology = service, broker, broker.topology
        self._receipts: dict[Service, list[EventKey]] = defaultdict(list)
        self.handlers: Handlers = {}
        self.dead_letters = DeadLetters(database, service, self.handlers)
        self.receipt_sender = Loop(self.send_receipts, RECEIPT_SECONDS)
        broker.subscribe(Subscription(self._topology.dead_letters(service), self._file, decoder=_raw_body))

    def consume[E: Event](
        self, kind: type[E], handler: Callable[[E], Awaitable[None]], *, at_once: int = 4
    ) -> None:
        """Pass each event of this kind to `handler`, which must be idempotent. A failure is retried.

        One user gets a quarter of `at_once`, so that a story that is stuck holds up no other.
        """
        per_user = KeyedSemaphore(
            max(at_once // 4, 1), partial(Unavailable, "user_busy", "This user's events are slow.")
        )

        async def handle(event: E) -> None:
            async with per_user.acquire(event.user_id, USER_WAIT_SECONDS):
                await handler(event)

        async def receive(event: kind) -> None:  # type: ignore[valid-type]  # FastStream reads this type.
            await self.handlers[kind.topic](event)

        self.handlers[kind.topic] = handle
        queue = self._topology.inbox(self._service, kind.topic)
        self._broker.subscribe(
            Subscription(queue, receive, at_once, middleware=partial(self._process, kind.topic))
        )

    async def deliver(self, delivery: Delivery) -> Delivered:
        """Make one attempt at an event that did not come through the broker."""
        if delivery.topic not in self.handlers:
            raise NotFound("topic")
        topic, body = delivery.topic, delivery.payload.encode()
        error = await self._attempt(
            topic, lambda: self.handlers[topic](EVENTS[topic].model_validate_json(body)), delivery.trace
        )
        outcome: Outcome = "failed" if error else "handled"
        if isinstance(error, Unavailable):
            outcome = "postponed"
        elif error and (delivery.last_attempt or _is_malformed(topic, body)):
            with continue_trace(delivery.trace):
                await self.dead_letters.file(topic, body, type(error).__name__, delivery.id)
            outcome = "filed"
        return Delivered(user_id=delivery.user_id, id=delivery.id, outcome=outcome)

    async def send_receipts(self) -> None:
        """Send the waiting receipts once. One that is lost costs only a second delivery."""
        waiting, self._receipts = self._receipts, defaultdict(list)
        for producer, events in waiting.items():
            receipts = Receipts(consumer=self._service, events=events)
            await self._broker.send(receipts, {}, routing_key=self._topology.receipts(producer).name)

    async def _process(self, topic: str, handle: MessageHandler, message: RabbitMessage) -> None:
        if error := await self._attempt(topic, partial(handle, message), message.headers):
            with continue_trace(message.headers):
                await self._retry(topic, message, error)
        else:
            self._confirm(message)

    async def _attempt(
        self, topic: str, handle: Callable[[], Awaitable[None]], trace_context: Mapping[str, Any]
    ) -> Exception | None:
        with continue_trace(trace_context), span(f"process {topic}", trace.SpanKind.CONSUMER) as current:
            try:
                await handle()
            except Exception as error:
                current.set_status(trace.StatusCode.ERROR, type(error).__name__)
                if not isinstance(error, Unavailable):
                    log.error("an attempt at %s failed", topic, exc_info=error)
                return error
        metrics.EVENTS.add(1, {"topic": topic, "outcome": "ok"})
        return None

    async def _retry(self, topic: str, message: RabbitMessage, error: Exception) -> None:
        delays = self._topology.retry_seconds
        # An outage is not the event's fault, so it uses up no attempt.
        attempts = int(message.headers.get(ATTEMPTS, 0)) + (not isinstance(error, Unavailable))
        origin = {name: message.headers[name] for name in ORIGIN if name in message.headers}
        headers = origin | {ATTEMPTS: attempts, ERROR: type(error).__name__}
        dead = attempts > len(delays) or _is_malformed(topic, message.body)
        metrics.EVENTS.add(1, {"topic": topic, "outcome": "dead" if dead else "retry"})
        queue = (
            self._topology.dead_letters(self._service) if dead else self._topology.inbox(self._service, topic)
        )
        delay = None if dead else self._topology.delay(delays[max(attempts - 1, 0)])
        await self._broker.send(
            message.body, headers, exchange=delay, routing_key=queue.name, message_type=topic
        )

    async def _file(self, body: bytes, message: RabbitMessage) -> None:
        topic = message.raw_message.type if message.raw_message.type in EVENTS else "unknown"
        event_id = UUID(message.headers[EVENT_ID]) if EVENT_ID in message.headers else None
        try:
            with continue_trace(message.headers):
                error = message.headers.get(ERROR, "DeliveryLimit")
                await self.dead_letters.file(topic, body, error, event_id)
        except Exception:
            await asyncio.sleep(1)  # A refused delivery comes straight back.
            raise
        self._confirm(message)

    def _confirm(self, message: RabbitMessage) -> None:
        if producer := message.headers.get(PRODUCER):
            key = UUID(message.headers[USER_ID]), UUID(message.headers[EVENT_ID])
            self._receipts[Service(producer)].append(key)


async def _raw_body(message: RabbitMessage) -> bytes:
    """Pass a dead letter on as it is, because it may be the very message that could not be decoded."""
    return bytes(message.body)


def _is_malformed(topic: str, body: bytes) -> bool:
    """Return true if the event does not fit its contract, so that no further attempt can help."""
    return isinstance(parse_event(topic, body), UnparsedEvent)
