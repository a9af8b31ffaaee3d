"""Hands overdue events to their consumers without the broker. Only the gateway can reach every service."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from gieok_contracts.base import Service
from gieok_contracts.deliveries import PRODUCERS, Delivered, Delivery, Outcomes, Overdue
from gieok_contracts.operations import EmptyResponse
from gieok_runtime import metrics
from gieok_runtime.events.outbox import LEASE_SECONDS
from gieok_runtime.problems import Problem
from gieok_runtime.service import Runtime

ROUNDS_PER_DEADLINE = 3


def start_redelivery(runtime: Runtime) -> None:
    """Starts a loop for each pair of services, so that one that hangs delays no other."""
    for producer in PRODUCERS:
        for consumer in Service:
            if consumer is not producer:
                seconds = runtime.settings.redelivery_seconds / ROUNDS_PER_DEADLINE
                runtime.repeat(Redelivery(runtime, producer, consumer).run_once, seconds=seconds)


@dataclass(frozen=True)
class Redelivery:
    runtime: Runtime
    producer: Service
    consumer: Service

    async def run_once(self) -> bool:
        """Returns True if it got anything through, and so should go on at once."""
        if not (overdue := (await self._collect()).items):
            return False
        lanes = defaultdict(list)
        for each in overdue:
            lanes[each.user_id, each.topic].append(each)
        done = [
            each
            for lane in await asyncio.gather(*map(self._deliver_in_order, lanes.values()))
            for each in lane
        ]
        await self._report(Outcomes(items=done))
        return any(each.outcome != "postponed" for each in done)

    async def _deliver_in_order(self, lane: Sequence[Delivery]) -> list[Delivered]:
        """One user's events of one topic go in order. Once one has to wait, so do the rest."""
        done: list[Delivered] = []
        for each in lane:
            stuck = bool(done) and done[-1].outcome == "postponed"
            done.append(_postponed(each) if stuck else await self._deliver(each))
            metrics.REDELIVERIES.add(1, {"topic": each.topic, "outcome": done[-1].outcome})
        return done

    async def _deliver(self, delivery: Delivery) -> Delivered:
        try:
            if self.consumer is self.runtime.service:
                return await self.runtime.inbox.deliver(delivery)
            return await self.runtime.peers.ask(
                self.consumer, "POST", "/deliveries", Delivered, body=delivery, seconds=LEASE_SECONDS
            )
        except Problem:
            return _postponed(delivery)

    async def _collect(self) -> Overdue:
        if self.producer is self.runtime.service:
            return await self.runtime.outbox.overdue(self.consumer)
        return await self.runtime.peers.ask(self.producer, "POST", f"/overdue/{self.consumer}", Overdue)

    async def _report(self, outcomes: Outcomes) -> None:
        if self.producer is self.runtime.service:
            await self.runtime.outbox.settle(self.consumer, outcomes)
        else:
            path = f"/overdue/{self.consumer}/outcomes"
            await self.runtime.peers.ask(self.producer, "POST", path, EmptyResponse, body=outcomes)


def _postponed(delivery: Delivery) -> Delivered:
    return Delivered(user_id=delivery.user_id, id=delivery.id, outcome="postponed")
