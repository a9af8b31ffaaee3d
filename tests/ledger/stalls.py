"""Ways to keep the gateway waiting for the ledger."""

import asyncio
from contextlib import asynccontextmanager

from gieok_ledger.wallets.teller import Teller


class Stall:
    """Holds each order to a wallet up, either before the ledger looks at it or once it is committed."""

    def __init__(self, monkeypatch):
        self._monkeypatch, self._apply = monkeypatch, Teller.apply

    @asynccontextmanager
    async def at(self, moment):
        over, held = asyncio.Event(), []

        async def wait_if(now):
            if now == moment:
                await over.wait()

        async def apply(*arguments):
            held.append(done := asyncio.Event())
            try:
                await wait_if("before")
                result = await self._apply(*arguments)
                await wait_if("after")
                return result
            finally:
                done.set()

        self._monkeypatch.setattr(Teller, "apply", apply)
        try:
            yield
        finally:
            self._monkeypatch.setattr(Teller, "apply", self._apply)
            over.set()
            await asyncio.gather(*(done.wait() for done in held))
