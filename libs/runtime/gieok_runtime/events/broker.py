"""A service's way to RabbitMQ: it keeps a working connection, and replaces one that hangs."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from faststream import AckPolicy
from faststream.rabbit import RabbitResponse
from opentelemetry import trace

from gieok_contracts.base import Contract
from gieok_contracts.liveness import Liveness, LivenessQuery
from gieok_runtime.events.connection import CONFIRM_SECONDS, BrokerUnavailable, Link
from gieok_runtime.events.subscriptions import Subscription
from gieok_runtime.events.topology import Topology
from gieok_runtime.loops import Loop
from gieok_runtime.problems import Unavailable
from gieok_runtime.telemetry import continue_trace, current_trace, span

PROBE_SECONDS = 2
ANSWER_SECONDS = 2
"""An older answer about what is live is not worth having."""
QUESTIONS_AT_ONCE = 4


class Broker:
    def __init__(self, url: str, topology: Topology) -> None:
        self._url, self.topology = url, topology
        self._subscriptions: list[Subscription] = []
        self._link: Link | None = None
        self._opening: asyncio.Task[None] | None = None
        self.first_connected = asyncio.Event()
        self.watchdog = Loop(self._keep_connected, PROBE_SECONDS)

    @property
    def connected(self) -> bool:
        return self._link is not None and self._link.alive

    def subscribe(self, subscription: Subscription) -> None:
        self._subscriptions.append(subscription)

    async def publish(
        self, topic: str, body: bytes, trace_context: Mapping[str, str], headers: Mapping[str, str] = {}
    ) -> None:
        with continue_trace(trace_context), span(f"publish {topic}", trace.SpanKind.PRODUCER):
            await self.send(
                body, headers, exchange=self.topology.events, routing_key=topic, message_type=topic
            )

    async def send(self, body: bytes | Contract, headers: Mapping[str, Any], **properties: Any) -> None:
        await self._working().publish(
            body, headers={**headers, **current_trace()}, persist=True, **properties
        )

    async def ask_gateway(self, query: LivenessQuery) -> Liveness:
        """Raises `Unavailable` if the broker or the gateway is down or slow."""
        body = query.model_dump_json().encode()
        return Liveness.model_validate_json(
            await self._working().ask(self.topology.questions, body, ANSWER_SECONDS)
        )

    def serve_liveness(self, handler: Callable[[LivenessQuery], Awaitable[Liveness]]) -> None:
        async def answer(query: LivenessQuery) -> RabbitResponse:
            return RabbitResponse(await handler(query), mandatory=False)

        # A query that fails is dropped, because its sender will ask again.
        self.subscribe(Subscription(self.topology.questions, answer, QUESTIONS_AT_ONCE, AckPolicy.ACK))

    async def close(self) -> None:
        if self._opening:
            with suppress(Unavailable, TimeoutError):
                await asyncio.wait_for(self._opening, CONFIRM_SECONDS)
        if self._link:
            await self._link.close()

    def _working(self) -> Link:
        if self._link and self._link.alive:
            return self._link
        raise BrokerUnavailable

    async def _keep_connected(self) -> None:
        if self.connected:
            await self._checked(self._working().probe())
            return
        if self._link:
            await self._link.close()
        self._link = Link(self._url, self.topology, self._subscriptions, self.watchdog.wake)
        # If it were cancelled half way, the client would go on connecting with nobody to close it.
        self._opening = asyncio.create_task(self._link.open())
        await self._checked(asyncio.shield(self._opening))
        self.first_connected.set()

    async def _checked(self, step: Awaitable[None]) -> None:
        try:
            await step
        except Unavailable:
            if link := self._link:
                link.alive = False
                await link.close()
            raise
