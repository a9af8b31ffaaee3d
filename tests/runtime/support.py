import socket
from contextlib import asynccontextmanager

from gieok_contracts.events import GemSpend
from gieok_runtime.service import Runtime
from gieok_runtime.settings import ServiceSettings


def _unheard():
    """A port that stays ours, and refuses every caller."""
    held = socket.socket()
    held.bind(("127.0.0.1", 0))
    return held


_NOWHERE = _unheard()
NO_BROKER = {"amqp_url": f"amqp://127.0.0.1:{_NOWHERE.getsockname()[1]}"}


@asynccontextmanager
async def runtime_of(service, deployment, handler=None, **overrides):
    runtime = Runtime(service, ServiceSettings(**{**deployment.settings, "retry_seconds": (1,), **overrides}))
    if handler:
        runtime.inbox.consume(GemSpend, handler)
    async with runtime.running():
        yield runtime
