"""Runs one service as an HTTP server."""

import asyncio
import gc
import signal
import socket
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from importlib import import_module
from math import ceil
from typing import Any

import uvicorn
import uvloop
from litestar import Litestar
from litestar.response.base import ASGIResponse
from pydantic import ValidationError
from pydantic_core import to_json

from gieok_contracts.base import Service
from gieok_runtime import telemetry
from gieok_runtime.http_tracing import TracingMiddleware
from gieok_runtime.problems import MEDIA_TYPE, Unavailable
from gieok_runtime.service import Runtime
from gieok_runtime.starting import CannotStart

CLOSING_SECONDS = 12
"""After the drain, replies that were cut short have this long to be stored and to end their streams."""


def serve(service: Service, listener: socket.socket) -> None:
    """Serve until SIGINT or SIGTERM. Raise `CannotStart` for anything that the operator has to fix."""

    async def main() -> None:
        stop, stack = asyncio.Event(), AsyncExitStack()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        app = create_app(service)
        # A full collection would pause a gateway that holds long memories for a fifth of a second.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        async with stack:
            starting = asyncio.create_task(stack.enter_async_context(serving(app, listener)))
            stopped = asyncio.create_task(stop.wait())
            stopped.add_done_callback(lambda _: starting.cancel())  # It may be waiting for the database.
            with suppress(asyncio.CancelledError):
                await starting
            await stopped

    telemetry.start(service)
    uvloop.run(main())


def create_app(service: Service, **overrides: Any) -> Litestar:
    """Build a service from the `Settings` and the `create_app` of its `app` module."""
    wiring = import_module(f"gieok_{service.schema}.app")
    try:
        settings = wiring.Settings(**overrides)
    except ValidationError as error:
        raise CannotStart("; ".join(map(_describe_setting_error, error.errors())) + ".") from error
    app: Litestar = wiring.create_app(settings)
    return app


@asynccontextmanager
async def serving(app: Litestar, listener: socket.socket) -> AsyncIterator[None]:
    # asyncio sets this only on sockets that it made. Without it, an answer's body waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    runtime: Runtime = app.state.runtime
    if not await runtime.try_database():
        await _await_database(runtime, listener)
    linger, drain = runtime.settings.linger_seconds, runtime.settings.drain_seconds
    server = _server(TracingMiddleware(app), linger, drain + CLOSING_SECONDS)
    async with runtime.running():
        listener.listen(server.config.backlog)  # Listen here, where a failure ends the process.
        task = asyncio.create_task(server.serve([listener]))
        try:
            yield
        finally:
            deadline = time.monotonic() + linger + drain
            runtime.begin_stopping()
            server.should_exit = True
            await asyncio.wait([task], timeout=linger + drain)
            await runtime.finish_work(max(deadline - time.monotonic(), 0))
            await task


async def _await_database(runtime: Runtime, listener: socket.socket) -> None:
    """Wait for the database. Answer as alive but not ready meanwhile, so that nobody restarts the service."""
    server = _server(_waiting, 0, 1)
    task = asyncio.create_task(server.serve([listener.dup()]))
    try:
        await runtime.await_database()
    finally:
        server.should_exit = True
        await task


async def _waiting(scope: Any, receive: Any, send: Any) -> None:
    problem = Unavailable("database_unavailable", "This service is waiting for its database.")
    answer = ASGIResponse(body=to_json(problem.body), status_code=problem.status, media_type=MEDIA_TYPE)
    await (ASGIResponse(body=b"{}") if scope["path"] == "/health/live" else answer)(scope, receive, send)


def _server(app: Any, linger_seconds: float, closing_seconds: float) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,  # Clients drop an idle connection sooner, so none is reset under them.
        timeout_lame_duck=ceil(linger_seconds),
        timeout_graceful_shutdown=ceil(closing_seconds),
    )
    return _Server(config)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leave signals to the caller. Uvicorn would raise them again before the service has stopped."""
        yield


def _describe_setting_error(error: Any) -> str:
    message = error["msg"].removeprefix("Value error, ")
    if not error["loc"]:
        return str(message)
    field = str(error["loc"][0])
    name = field if field.isupper() else f"GIEOK_{field.upper()}"
    return f"{name} is not set" if error["type"] == "missing" else f"{name}: {message}"
