"""Holds the parts that every service is wired from, and starts and stops them."""

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import asyncpg
from litestar import Litestar, Router, get
from litestar.connection import ASGIConnection
from litestar.di import Provide
from litestar.handlers import BaseRouteHandler
from litestar.types import ControllerRouterHandler

from gieok_contracts.base import Contract, Service
from gieok_contracts.operations import Vitals
from gieok_runtime import metrics, migrate, problems, telemetry
from gieok_runtime.database import Database
from gieok_runtime.events import repository
from gieok_runtime.events.broker import Broker
from gieok_runtime.events.inbox import Inbox
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.events.queues import QueueInspector
from gieok_runtime.events.topology import Topology
from gieok_runtime.loops import Loop
from gieok_runtime.peers import Peers
from gieok_runtime.problems import Problem, Unavailable
from gieok_runtime.routes import shared_routes
from gieok_runtime.settings import ServiceSettings, database_name
from gieok_runtime.starting import CannotStart
lazy from gieok_models.settings import ModelSettings
lazy from gieok_runtime.model_pool import SYNC_SECONDS, ModelPool

log = logging.getLogger(__name__)

MEASURE_SECONDS = 15
UNMIGRATED = "The database is not set up for this release: run `gieok migrate` first."

Resource = Callable[[], AbstractAsyncContextManager[Any]]


class Readiness(Contract):
    service: Service
    broker: bool


class Runtime:
    def __init__(self, service: Service, settings: ServiceSettings) -> None:
        self.service, self.settings = service, settings
        topology = Topology(
            settings.queue_prefix or database_name(settings.database_url), settings.retry_seconds
        )
        self.database = Database(settings, service)
        self.broker = Broker(settings.amqp_url, topology)
        self.inbox = Inbox(service, self.broker, self.database)
        self.outbox = Outbox(service, self.database, self.broker, settings)
        self.dead_letters = self.inbox.dead_letters
        self.queues = QueueInspector(settings.amqp_url, topology)
        self.peers = Peers(settings)
        self.loops = [self.broker.watchdog, self.outbox.relay, self.inbox.receipt_sender]
        self._resources: list[Resource] = []
        self._awaited_peers = settings.ready_with
        self._on_stop: list[Callable[[], None]] = []
        self._drains: list[Callable[[float], Awaitable[None]]] = []
        self._stopping = False
        self.measure(self._measure_tables)
        self.measure(self._measure_broker)

    def repeat(self, step: Callable[[], Awaitable[bool | None]], *, seconds: float) -> Loop:
        self.loops.append(Loop(step, seconds))
        return self.loops[-1]

    def share_models(self, settings: ModelSettings) -> ModelPool:
        """Give the service a pool of language models, whose state its replicas share."""
        self.models = ModelPool(self.database, settings)
        self.add_resource(self.models.closing)
        self.repeat(self.models.sync, seconds=SYNC_SECONDS)
        return self.models

    def measure(self, step: Callable[[], Awaitable[None]]) -> None:
        """Repeat a step that sets gauges. It runs only if there is a collector."""
        if telemetry.exported("METRICS"):
            self.repeat(step, seconds=MEASURE_SECONDS)

    def on_stop(self, callback: Callable[[], None]) -> None:
        """Call `callback` as soon as the service is told to stop, to end what would never end by itself."""
        self._on_stop.append(callback)

    def drain(self, finish: Callable[[float], Awaitable[None]]) -> None:
        """Await `finish` at shutdown, while events still flow. It is given the seconds that are left."""
        self._drains.append(finish)

    def begin_stopping(self) -> None:
        self._stopping = True
        for callback in self._on_stop:
            callback()

    async def finish_work(self, seconds: float) -> None:
        await asyncio.gather(*(finish(seconds) for finish in self._drains))

    def add_resource(self, resource: Resource) -> None:
        """Enter `resource` after the database opens and before work starts. Leave it after work stops."""
        self._resources.append(resource)

    def internal_app(self, routes: Sequence[ControllerRouterHandler], **provided: object) -> Litestar:
        """Build an app whose routes answer only other services."""

        # This is not a method, because Litestar deep-copies a router and would copy the runtime too.
        async def guard(request: ASGIConnection[Any, Any, Any, Any], _handler: BaseRouteHandler) -> None:
            if not hmac.compare_digest(bearer_token(request).encode(), self._token.encode()):
                raise Problem("unauthorized", "This endpoint needs the service token.", status=401)

        guarded = Router(
            "/",
            route_handlers=[*routes, *shared_routes(self.inbox, self.outbox, self.vitals)],
            guards=[guard],
        )
        return self.app([guarded], provided, openapi_config=None)

    def app(
        self, routes: Sequence[ControllerRouterHandler], provided: Mapping[str, object], **options: Any
    ) -> Litestar:
        """Build an app. A handler receives any of `provided` by naming it as a parameter."""

        @get("/health/live", tags=["Health"], operation_id="live")
        async def live() -> dict[str, str]:
            return {"service": self.service}

        @get("/health/ready", tags=["Health"], operation_id="ready")
        async def ready() -> Readiness:
            """200 once the service can do its work. Memory and charges lag while `broker` is false."""
            await self._check_ready()
            return Readiness(service=self.service, broker=self.broker.connected)

        app = Litestar(
            [live, ready, *routes],
            dependencies={name: _constant(value) for name, value in provided.items()},
            exception_handlers={Exception: problems.respond},
            logging_config=None,
            **options,
        )
        app.state.runtime = self
        return app

    async def vitals(self) -> Vitals:
        async with self.database.connection() as db:
            return Vitals(broker=self.broker.connected, **await repository.vitals(db))

    async def _measure_tables(self) -> None:
        vitals = await self.vitals()
        metrics.OUTBOX_SIZE.set(vitals.outbox)
        metrics.OUTBOX_AGE.set(vitals.outbox_age_seconds)
        metrics.UNCONFIRMED_AGE.set(vitals.unconfirmed_age_seconds)
        metrics.DEAD_LETTERS.set(vitals.dead_letters)

    async def _measure_broker(self) -> None:
        with suppress(TimeoutError):  # Do not report the wait for the first connection as an outage.
            await asyncio.wait_for(self.broker.first_connected.wait(), MEASURE_SECONDS)
        metrics.BROKER_CONNECTED.set(int(self.broker.connected))
        inboxes, _ = await self.queues.depths([self.service])
        for topic, depth in inboxes[self.service].items():
            metrics.QUEUE_DEPTH.set(depth, topic=topic)

    async def _check_ready(self) -> None:
        if self._stopping:
            raise Unavailable("stopping", "This replica is stopping.")
        async with self.database.connection() as db:
            await migrate.service_token(db)
        for service in self._awaited_peers:
            peer = await self.peers.ask(service, "GET", "/health/ready", Readiness)
            if not (peer.broker and self.broker.connected):
                raise Unavailable("broker_unavailable", "RabbitMQ is not connected yet.")
        self._awaited_peers = ()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.database.close)
            await self.await_database()
            await self.peers.open(self._token)
            stack.push_async_callback(self.peers.close)
            for resource in self._resources:
                await stack.enter_async_context(resource())
            stack.push_async_callback(self.broker.close)
            tasks = [asyncio.create_task(loop.run()) for loop in self.loops]
            try:
                yield
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
                await self.outbox.flush()
                with suppress(Unavailable):
                    await self.inbox.send_receipts()

    async def await_database(self) -> None:
        while not await self.try_database():  # noqa: ASYNC110 (A database can only be polled.)
            await asyncio.sleep(1)

    async def try_database(self) -> bool:
        """Return false while the database is down. Raise `CannotStart` if waiting cannot help."""
        await self.database.open()
        try:
            async with self.database.connection() as db:
                if self.settings.pgbouncer and not await migrate.in_own_schema(db, self.service):
                    raise CannotStart(
                        "With GIEOK_PGBOUNCER, DATABASE_URL must log in as the service's own role."
                    )
                if not await migrate.is_migrated(db, self.service):
                    raise CannotStart(UNMIGRATED)
                self._token = self.settings.service_token or await migrate.service_token(db)
        except Unavailable as error:
            log.warning("waiting for the database at DATABASE_URL: %r", error.__cause__)
            return False
        except asyncpg.InvalidParameterValueError as error:  # The service's role does not exist.
            raise CannotStart(UNMIGRATED) from error
        except asyncpg.PostgresError as error:
            raise CannotStart(f"Cannot connect to the database at DATABASE_URL: {error}.") from error
        except ValueError as error:  # Its message may quote the password.
            raise CannotStart("DATABASE_URL is malformed: percent-encode its password.") from error
        return True


def bearer_token(request: ASGIConnection[Any, Any, Any, Any]) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _constant(value: object) -> Provide:
    async def provide() -> object:
        return value

    return Provide(provide, use_cache=True)
