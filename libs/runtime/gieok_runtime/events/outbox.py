"""Events commit with the change that they announce, and are kept until each consumer has confirmed them.

An event that the broker refuses or loses becomes overdue, and the gateway then delivers it over HTTP.
"""

import asyncio
from contextlib import suppress

import asyncpg

from gieok_contracts.base import Service
from gieok_contracts.deliveries import PRODUCERS, Outcomes, Overdue, Receipts
from gieok_contracts.events import Event
from gieok_runtime.database import Connection, Database
from gieok_runtime.events import deliveries_repository as deliveries
from gieok_runtime.events import repository
from gieok_runtime.events.broker import Broker
from gieok_runtime.events.inbox import EVENT_ID, PRODUCER, USER_ID
from gieok_runtime.events.subscriptions import Subscription
from gieok_runtime.loops import Loop
from gieok_runtime.problems import Unavailable
from gieok_runtime.settings import ServiceSettings

BATCH = 100
FLUSH_SECONDS = 2
MAX_BROKER_BYTES = 4 * 2**20
"""A larger event bypasses the broker, which would close the channel over one of 16 MiB."""
LEASED_OF_EACH_TOPIC, LEASE_SECONDS, POSTPONED_SECONDS = 8, 30, 3


class Outbox:
    def __init__(
        self, service: Service, database: Database, broker: Broker, settings: ServiceSettings
    ) -> None:
        self._service, self._database, self._broker, self._settings = service, database, broker, settings
        self.relay = Loop(self._send_batch, seconds=1)
        if service in PRODUCERS:
            broker.subscribe(Subscription(broker.topology.receipts(service), self._take_receipts))

    async def add(self, db: Connection, *events: Event) -> None:
        """Queue events in `db`, the open `Database.transaction()` that makes the change."""
        if events:
            await repository.add_to_outbox(db, events)
            self._database.after_commit(db, self.relay.wake)

    async def flush(self) -> None:
        """Send a last batch at shutdown. The rest is sent by another replica, or after the next start."""
        with suppress(Unavailable, TimeoutError):
            await asyncio.wait_for(self._send_batch(), FLUSH_SECONDS)

    async def overdue(self, consumer: Service) -> Overdue:
        """Lease some overdue events. They become due again unless their outcomes are reported."""
        async with self._database.connection() as db:
            leased = await deliveries.lease_overdue(
                db,
                consumer,
                of_each_topic=LEASED_OF_EACH_TOPIC,
                seconds=LEASE_SECONDS,
                retries=len(self._settings.retry_seconds),
            )
        return Overdue(items=leased)

    async def settle(self, consumer: Service, outcomes: Outcomes) -> None:
        done = [(each.user_id, each.id) for each in outcomes.items if each.outcome in ("handled", "filed")]
        async with self._database.connection() as db:
            await deliveries.confirm(db, Receipts(consumer=consumer, events=done))
            for each in outcomes.items:
                if each.outcome in ("failed", "postponed"):
                    await deliveries.reschedule(
                        db, consumer, each, self._settings.retry_seconds, POSTPONED_SECONDS
                    )

    async def _send_batch(self) -> bool:
        """Publish the oldest events, each on its own. No database connection is held while they are sent."""
        async with self._database.connection() as db:
            rows = await deliveries.take_from_outbox(
                db,
                BATCH,
                max_bytes=MAX_BROKER_BYTES,
                redelivery_seconds=self._settings.redelivery_seconds,
                broker_up=self._broker.connected,
            )
        await asyncio.gather(*(self._publish(row) for row in rows if row["payload"]))
        return len(rows) == BATCH

    async def _publish(self, row: asyncpg.Record) -> None:
        origin = {PRODUCER: self._service.value, USER_ID: str(row["user_id"]), EVENT_ID: str(row["id"])}
        with suppress(Unavailable):  # It will fall overdue.
            await self._broker.publish(row["topic"], row["payload"].encode(), row["trace"], origin)

    async def _take_receipts(self, receipts: Receipts) -> None:
        with suppress(Unavailable):  # Those events will be delivered twice.
            async with self._database.connection() as db:
                await deliveries.confirm(db, receipts)
