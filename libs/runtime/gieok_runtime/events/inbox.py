"""Consuming events: handlers, delayed retries, dead letters, and the receipts that confirm them."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any
from uuid import UUID

from faststream.rabbit import RabbitMessage
from opentelemetry import trace
from pydantic import ValidationError

from gieok_contracts.base import Service
from gieok_contracts.deliveries import Delivered, Delivery, EventKey, Outcome, Receipts
from gieok_contracts.events import EVENTS, Event
from gieok_runtime import metrics
from gieok_runtime.database import Database
from gieok_runtime.events.broker import Broker
from gieok_runtime.events.dead_letters import DeadLetters, Handlers
from gieok_runtime.loops import Loop
from gieok_runtime.problems import NotFound, Unavailable
from gieok_runtime.semaphores import KeyedSemaphore
from gieok_runtime.telemetry import continue_trace, span

log = logging.getLogger(__name__)


ATTEMPTS, ERROR = "gieok-attempts", "gieok-error"
PRODUCER, USER_ID, EVENT_ID = ORIGIN = "gieok-producer", "gieok-user", "gieok-event"
"""These headers say whom to send a receipt to, and for what."""
RECEIPT_SECONDS = 1
SHARE_SECONDS = 1
"""An event waits this long behind others of its user. Then it steps aside, and comes again later."""


class Inbox:
    def __init__(self, service: Service, broker: Broker, database: Database) -> None:
        self._service, self._broker, self._topology = service, broker, broker.topology
        self._receipts: dict[Service, list[EventKey]] = defaultdict(list)
        self.handlers: Handlers = {}
        self.dead_letters = DeadLetters(database, service, self.handlers)
        self.receipt_sender = Loop(self.send_receipts, RECEIPT_SECONDS)
        broker.subscribe(self._topology.dead_letters(service), self._file, at_once=1)

    def consume[E: Event](
        self, kind: type[E], handler: Callable[[E], Awaitable[None]], *, at_once: int = 4
    ) -> None:
        """`handler` must be idempotent. If it raises, the event comes again later.

        One user gets a quarter of `at_once`, so that a story that is stuck holds up no other.
        """
        shares = KeyedSemaphore(
            max(at_once // 4, 1), partial(Unavailable, "user_busy", "This user's events are slow.")
        )

        async def handle(event: E) -> None:
            async with shares.acquire(event.user_id, SHARE_SECONDS):
                await handler(event)

        self.handlers[kind.topic] = handle
        queue = self._topology.inbox(self._service, kind.topic)
        self._broker.subscribe(queue, partial(self._receive, kind.topic), at_once=at_once)

    async def deliver(self, delivery: Delivery) -> Delivered:
        """Makes one attempt at an event that did not come through the broker."""
        if delivery.topic not in self.handlers:
            raise NotFound("topic")
        body = delivery.payload.encode()
        error = await self._attempt(delivery.topic, body, delivery.trace)
        outcome: Outcome = "failed" if error else "handled"
        if isinstance(error, Unavailable):
            outcome = "postponed"
        elif error and (delivery.last_attempt or isinstance(error, Unreadable)):
            with continue_trace(delivery.trace):
                await self.dead_letters.file(delivery.topic, body, _name(error), delivery.id)
            outcome = "filed"
        return Delivered(user_id=delivery.user_id, id=delivery.id, outcome=outcome)

    async def send_receipts(self) -> None:
        """A receipt that is lost costs only a second delivery, so none is kept for another try."""
        waiting, self._receipts = self._receipts, defaultdict(list)
        for producer, events in waiting.items():
            body = Receipts(consumer=self._service, events=events).model_dump_json().encode()
            await self._broker.send(body, {}, routing_key=self._topology.receipts(producer).name)

    async def _receive(self, topic: str, message: RabbitMessage) -> None:
        if error := await self._attempt(topic, message.body, message.headers):
            with continue_trace(message.headers):
                await self._retry(topic, message, error)
        else:
            self._confirm(message)

    async def _attempt(self, topic: str, body: bytes, trace_context: Mapping[str, Any]) -> Exception | None:
        with continue_trace(trace_context), span(f"process {topic}", trace.SpanKind.CONSUMER) as current:
            try:
                await self.handlers[topic](_read(topic, body))
            except Exception as error:
                current.set_status(trace.StatusCode.ERROR, _name(error))
                if not isinstance(error, Unavailable):
                    log.error("an attempt at %s failed", topic, exc_info=error)
                return error
        metrics.EVENTS.add(1, {"topic": topic, "outcome": "ok"})
        return None

    async def _retry(self, topic: str, message: RabbitMessage, error: Exception) -> None:
        delays = self._topology.retry_seconds
        # An outage says nothing against the event, so it uses up no attempt.
        attempts = int(message.headers.get(ATTEMPTS, 0)) + (not isinstance(error, Unavailable))
        origin = {name: message.headers[name] for name in ORIGIN if name in message.headers}
        headers = origin | {ATTEMPTS: attempts, ERROR: _name(error)}
        dead = isinstance(error, Unreadable) or attempts > len(delays)
        metrics.EVENTS.add(1, {"topic": topic, "outcome": "dead" if dead else "retry"})
        queue = (
            self._topology.dead_letters(self._service) if dead else self._topology.inbox(self._service, topic)
        )
        delay = None if dead else self._topology.delay(delays[max(attempts - 1, 0)])
        await self._broker.send(
            message.body, headers, exchange=delay, routing_key=queue.name, message_type=topic
        )

    async def _file(self, message: RabbitMessage) -> None:
        topic = message.raw_message.type if message.raw_message.type in EVENTS else "unknown"
        event_id = UUID(message.headers[EVENT_ID]) if EVENT_ID in message.headers else None
        try:
            with continue_trace(message.headers):
                error = message.headers.get(ERROR, "DeliveryLimit")
                await self.dead_letters.file(topic, message.body, error, event_id)
        except Exception:
            await asyncio.sleep(1)  # A refused delivery comes straight back.
            raise
        self._confirm(message)

    def _confirm(self, message: RabbitMessage) -> None:
        if producer := message.headers.get(PRODUCER):
            key = UUID(message.headers[USER_ID]), UUID(message.headers[EVENT_ID])
            self._receipts[Service(producer)].append(key)


class Unreadable(Exception):
    """No further attempt can help an event that does not fit its contract."""


def _read(topic: str, body: bytes) -> Event:
    try:
        return EVENTS[topic].model_validate_json(body)
    except ValidationError as error:
        raise Unreadable from error


def _name(error: Exception) -> str:
    return type(error.__cause__ if isinstance(error, Unreadable) else error).__name__
