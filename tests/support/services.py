"""Real services inside the test process, each on a port of its own."""

import asyncio
import socket
from contextlib import asynccontextmanager
from dataclasses import dataclass

from gieok_runtime import server
from gieok_runtime.service import Runtime


@dataclass
class Running:
    url: str
    runtime: Runtime


def listen(port=0):
    return socket.create_server(("127.0.0.1", port))


def url_of(listener):
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


@asynccontextmanager
async def running(service, deployment, *, listener=None, broker=True, **settings):
    """With `broker=False` it never connects: events stay in the outbox, and tests call the handlers."""
    listener = listener or listen()
    app = server.create_app(service, **{**deployment.settings, **settings})
    runtime = app.state.runtime
    if not broker:
        transport = (runtime.broker.watchdog, runtime.outbox.relay, runtime.inbox.receipt_sender)
        runtime.loops[:] = [loop for loop in runtime.loops if loop not in transport]
    url = url_of(listener)
    async with server.serving(app, listener):
        if broker:
            await eventually(lambda: runtime.broker.connected)
        yield Running(url, runtime)


async def eventually(check, seconds=30):
    """The first true value of `check`, which may be async."""
    async with asyncio.timeout(seconds):
        while True:
            value = check()
            if value := await value if asyncio.iscoroutine(value) else value:
                return value
            await asyncio.sleep(0.02)
