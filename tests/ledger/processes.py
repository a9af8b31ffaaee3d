"""These ledgers run in their own processes, and are called as the gateway calls them."""

import asyncio
from contextlib import asynccontextmanager

from gieok_contracts.base import Service
from gieok_contracts.gems import Balance, Entry, Hold, HoldRequest, NewGrant
from gieok_runtime.ids import new_id
from gieok_runtime.peers import Peers
from gieok_runtime.service import Readiness
from gieok_runtime.settings import ServiceSettings
from tests.support.deployment import SERVICE_TOKEN
from tests.support.services import eventually, listen, url_of
from tests.support.stack import GIEOK, environment


class LedgerProcess:
    def __init__(self, process, peers):
        self.process, self._peers = process, peers

    async def ask(self, method, path, answer, body=None):
        return await self._peers.ask(Service.LEDGER, method, path, answer, body=body, seconds=60)

    async def grant(self, user, amount, kind="paid"):
        return await self.ask("POST", f"/wallets/{user}/grants", Entry, NewGrant(kind=kind, amount=amount))

    async def hold(self, user, hold_id=None):
        request = HoldRequest(id=hold_id or new_id(), user_id=user, reason="chat_message")
        return await self.ask("POST", "/holds", Hold, request)

    async def balance(self, user):
        return await self.ask("GET", f"/wallets/{user}", Balance)

    async def consuming(self):
        return (await self.ask("GET", "/health/ready", Readiness)).broker


@asynccontextmanager
async def ledger_process(deployment):
    """It makes no daily grant."""
    env = {
        "DATABASE_URL": deployment.database_url,
        "AMQP_URL": deployment.amqp_url,
        "GIEOK_SERVICE_TOKEN": SERVICE_TOKEN,
        "GIEOK_DAILY_GEMS": "0",
    }
    with listen() as listener:
        peers = Peers(ServiceSettings(**deployment.settings, ledger_url=url_of(listener)))
        process = await asyncio.create_subprocess_exec(
            *(GIEOK, "run", Service.LEDGER, "--fd", str(listener.fileno())),
            env=environment(env),
            pass_fds=[listener.fileno()],
        )
    await peers.open(SERVICE_TOKEN)
    try:
        ledger = LedgerProcess(process, peers)
        await eventually(ledger.consuming)
        yield ledger
    finally:
        await peers.close()
        if process.returncode is None:
            process.terminate()
        await process.wait()
