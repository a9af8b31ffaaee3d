"""Keeps a working connection to RabbitMQ for a service, and replaces one that hangs."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from faststream import AckPolicy
from faststream.rabbit import RabbitResponse
from opentelemetry import trace

from gieok_contracts.base import Contract
from gieok_contracts.liveness import Liveness, LivenessQuery
from gieok_runtime.events.connection import CONFIRM_SECONDS, BrokerConnection, BrokerUnavailable
from gieok_runtime.events.subscriptions import Subscription
from gieok_runtime.events.topology import Topology
from gieok_runtime.loops import Loop
from gieok_runtime.problems import Unavailable
from gieok_runtime.telemetry import continue_trace, current_trace, span

PROBE_SECONDS = 2
ANSWER_SECONDS = 2
"""A liveness answer that takes longer than this is too old to trust."""
QUERIES_AT_ONCE = 4


class Broker:
    def __init__(self, url: str, topology: Topology) -> None:
        self._url, self.topology = url, topology
        self._subscriptions: list[Subscription] = []
        self._connection: BrokerConnection | None = None
        self._opening: asyncio.Task[None] | None = None
        self.first_connected = asyncio.Event()
        self.watchdog = Loop(self._keep_connected, PROBE_SECONDS)

    @property
    def connected(self) -> bool:
        return self._connection is not None and self._connection.alive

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
        await self._live_connection().publish(
            body, headers={**headers, **current_trace()}, persist=True, **properties
        )

    async def ask_gateway(self, query: LivenessQuery) -> Liveness:
        """Ask what is live in a story. Raise `Unavailable` if the broker or the gateway is down or slow."""
        body = query.model_dump_json().encode()
        return Liveness.model_validate_json(
            await self._live_connection().request(self.topology.liveness_queries, body, ANSWER_SECONDS)
        )

    def serve_liveness(self, handler: Callable[[LivenessQuery], Awaitable[Liveness]]) -> None:
        async def answer(query: LivenessQuery) -> RabbitResponse:
            return RabbitResponse(await handler(query), mandatory=False)

        # A query that fails is dropped, because its sender will ask again.
        self.subscribe(Subscription(self.topology.liveness_queries, answer, QUERIES_AT_ONCE, AckPolicy.ACK))

    async def close(self) -> None:
        if self._opening:
            with suppress(Unavailable, TimeoutError):
                await asyncio.wait_for(self._opening, CONFIRM_SECONDS)
        if self._connection:
            await self._connection.close()

    def _live_connection(self) -> BrokerConnection:
        if self._connection and self._connection.alive:
            return self._connection
        raise BrokerUnavailable

    async def _keep_connected(self) -> None:
        if self.connected:
            await self._close_on_failure(self._live_connection().probe())
            return
        if self._connection:
            await self._connection.close()
        self._connection = BrokerConnection(self._url, self.topology, self._subscriptions, self.watchdog.wake)
        # If this were cancelled half way, the client would go on connecting with nobody to close it.
        self._opening = asyncio.create_task(self._connection.open())
        await self._close_on_failure(asyncio.shield(self._opening))
        self.first_connected.set()

    async def _close_on_failure(self, step: Awaitable[None]) -> None:
        try:
            await step
        except Unavailable:
            if connection := self._connection:
                connection.alive = False
                await connection.close()
            raise
