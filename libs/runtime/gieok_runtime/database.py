"""Holds a service's connection pool, which works under the service's own role and in its own schema."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any
from uuid import UUID

import asyncpg
from pydantic_core import from_json, to_json

from gieok_contracts.base import Service
from gieok_runtime.problems import Unavailable
from gieok_runtime.semaphores import KeyedSemaphore
from gieok_runtime.settings import ServiceSettings, database_name

if TYPE_CHECKING:
    type Connection = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
else:
    Connection = asyncpg.pool.PoolConnectionProxy

QUERY_SECONDS, CLOSE_SECONDS, PING_SECONDS = 60, 2, 15
OUTAGES = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,  # The server has announced its shutdown, and not yet closed the socket.
    asyncpg.ReadOnlySQLTransactionError,
)


class DatabaseUnavailable(Unavailable):
    def __init__(self) -> None:
        super().__init__("database_unavailable", "The database is down or too busy.")


def role_name(database: str, service: Service) -> str:
    """Name a service's role after its database, because all databases on a server share their roles."""
    return f"{database[:50]}_{service.schema}"


class Database:
    def __init__(self, settings: ServiceSettings, service: Service) -> None:
        self._listen_url = settings.listen_url or settings.database_url
        self._wait_seconds = settings.pool_wait_seconds
        # A pooler passes none of these on, so `migrate` also makes them the role's defaults.
        session = {
            "role": role_name(database_name(settings.database_url), service),
            "search_path": f"{service.schema}, public",
            "jit": "off",
        }
        self._per_user = KeyedSemaphore(max(settings.pool_size // 3, 1), DatabaseUnavailable)
        self._user: ContextVar[UUID | None] = ContextVar("user", default=None)
        self._after_commit: dict[Connection, set[Callable[[], None]]] = {}
        self._codecs: list[Callable[[Any], Awaitable[None]]] = [_register_json]
        self._interrupted: set[int] = set()
        self._pool = asyncpg.create_pool(
            settings.database_url,
            min_size=0,
            max_size=settings.pool_size,
            command_timeout=QUERY_SECONDS,
            init=self._register_codecs,
            reset=self._reset,
            statement_cache_size=settings.statement_cache,
            server_settings={"application_name": service.value, **({} if settings.pgbouncer else session)},
        )

    async def open(self) -> None:
        """Prepare the pool without connecting. It is safe to call this again."""
        await self._pool

    async def add_codec(self, register: Callable[[Any], Awaitable[None]]) -> None:
        """Register an extension's types. Call this only once the database is known to have them."""
        self._codecs.append(register)
        await self._pool.expire_connections()

    async def _register_codecs(self, db: Any) -> None:
        for register in self._codecs:
            await register(db)

    async def _reset(self, db: Any) -> None:
        """Nothing here changes a session, so only an interrupted one costs a round trip.

        A statement that is cancelled while it is prepared leaves a transaction open, which the next one ends.
        """
        if (pid := db.get_server_pid()) in self._interrupted:
            self._interrupted.discard(pid)
            await db.execute("SELECT")

    async def close(self) -> None:
        with suppress(TimeoutError):  # Cancelling the close terminates the connections.
            await asyncio.wait_for(self._pool.close(), CLOSE_SECONDS)

    @contextmanager
    def on_behalf_of(self, user_id: UUID) -> Iterator[None]:
        """Limit this user's work, with the tasks that it starts, to a third of the pool."""
        token = self._user.set(user_id)
        try:
            yield
        finally:
            self._user.reset(token)

    @asynccontextmanager
    async def connection(self, wait_seconds: float | None = None) -> AsyncIterator[Connection]:
        wait_seconds, user_id = wait_seconds or self._wait_seconds, self._user.get()
        async with self._per_user.acquire(user_id, wait_seconds) if user_id else nullcontext():
            with _translate_outages():
                # This is cheaper than the pool's own timeout, which starts a task.
                async with asyncio.timeout(wait_seconds):
                    db = await self._pool.acquire()
                pid = db.get_server_pid()
                try:
                    yield db
                except asyncio.CancelledError, TimeoutError:
                    self._interrupted.add(pid)
                    raise
                except asyncpg.ReadOnlySQLTransactionError:  # A failover has left us on a standby.
                    await self._pool.expire_connections()
                    raise
                finally:
                    await self._pool.release(db, timeout=self._wait_seconds)

    @asynccontextmanager
    async def transaction(self, wait_seconds: float | None = None) -> AsyncIterator[Connection]:
        async with self.connection(wait_seconds) as db:
            callbacks = self._after_commit[db] = set()
            try:
                async with db.transaction():
                    yield db
            finally:
                del self._after_commit[db]
        for callback in callbacks:
            callback()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        """Open a read-only transaction whose queries all see the same data."""
        async with self.connection() as db, db.transaction(isolation="repeatable_read", readonly=True):
            yield db

    def after_commit(self, db: Connection, callback: Callable[[], None]) -> None:
        self._after_commit[db].add(callback)

    async def listen(
        self, channel: str, on_notify: Callable[[str], None], on_start: Callable[[], None]
    ) -> None:
        """Listen on a dedicated connection until it is lost. Notifications before `on_start` are missed."""
        with _translate_outages():
            db = await asyncpg.connect(self._listen_url, timeout=self._wait_seconds)
            try:
                lost = asyncio.Event()
                db.add_termination_listener(lambda _db: lost.set())
                await db.add_listener(channel, lambda _db, _pid, _channel, payload: on_notify(str(payload)))
                on_start()
                while not lost.is_set():
                    try:
                        await asyncio.wait_for(lost.wait(), PING_SECONDS)
                    except TimeoutError:  # Only a ping tells a dead server from a quiet one.
                        await db.execute("SELECT", timeout=self._wait_seconds)
            finally:
                db.terminate()


@contextmanager
def _translate_outages() -> Iterator[None]:
    try:
        yield
    except OUTAGES as error:
        if isinstance(error, ValueError):  # A bad argument is an InterfaceError too, but it is no outage.
            raise
        raise DatabaseUnavailable from error


async def _register_json(db: Any) -> None:
    await db.set_type_codec(
        "jsonb", schema="pg_catalog", encoder=lambda value: to_json(value).decode(), decoder=from_json
    )
