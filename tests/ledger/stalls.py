"""This module keeps the gateway waiting for the ledger."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from gieok_gateway.features.wallet import orders
from gieok_ledger.wallets.batcher import Batcher


@asynccontextmanager
async def stalled(moment):
    """Stall each order to a wallet, "before" the ledger looks at it or "after" it is committed.

    Meanwhile the gateway's timeouts are shorter, so that the tests are quick.
    """
    really_apply = Batcher.apply
    over, held = asyncio.Event(), []

    async def wait_if(now):
        if now == moment:
            await over.wait()

    async def apply(*arguments):
        held.append(done := asyncio.Event())
        try:
            await wait_if("before")
            result = await really_apply(*arguments)
            await wait_if("after")
            return result
        finally:
            done.set()

    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Batcher, "apply", apply)
            patch.setattr(orders, "WAIT", orders.WAIT / 5)
            if moment == "before":
                patch.setattr(orders, "DEADLINE", orders.DEADLINE / 5)
            yield
    finally:
        over.set()
        await asyncio.gather(*(done.wait() for done in held))
