"""The harness is a real ledger whose clock the test moves."""

import json
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import asyncpg

from gieok_cli.audit.checks import audit
from gieok_contracts.base import Service
from gieok_contracts.events import GemRelease, GemSpend
from gieok_contracts.gems import HoldRequest, NewGrant, NewRefund
from gieok_ledger.reports import repository as reports
from gieok_ledger.settings import Settings
from gieok_ledger.wallets.batcher import Batcher
from gieok_ledger.wallets.ledger import Ledger
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
START = datetime(2030, 1, 1, tzinfo=UTC)


class Harness:
    """`db` is the owner's connection. A chat message costs 1, so a quantity is an amount."""

    def __init__(self, deployment, db, database):
        self.deployment, self.db, self._database = deployment, db, database
        self.now, self.ledger = START, self.with_policy()

    def with_policy(self, **settings):
        policy = Settings(**{**self.deployment.settings, "daily_gems": 0, **settings}).policy
        return Ledger(self._database, Batcher(self._database), policy)

    async def wait(self, time):
        self.now += time
        await self.db.execute("UPDATE ledger.test_clock SET now = $1", self.now)

    async def wallet(self, **gems):
        user = new_id()
        for kind, amount in gems.items():
            await self.grant(user, kind, amount)
        return user

    async def grant(self, user, kind, amount, lasts=None, key=None, **more):
        order = NewGrant(kind=kind, amount=amount, expires_at=lasts and self.now + lasts, **more)
        return await self.ledger.grant(user, order, key)

    async def hold(self, user, quantity, hold_id=None, reason="chat_message"):
        request = HoldRequest(id=hold_id or new_id(), user_id=user, reason=reason, quantity=quantity)
        return await self.ledger.hold(request)

    async def spend(self, user, hold_id, quantity=None):
        await self.ledger.spend(GemSpend(user_id=user, hold_id=hold_id, quantity=quantity))

    async def release(self, user, hold_id):
        await self.ledger.release(GemRelease(user_id=user, hold_id=hold_id))

    async def refund(self, user, hold_id, amount=None):
        return await self.ledger.refund(user, hold_id, NewRefund(amount=amount), None)

    async def gems(self, user):
        """Return the daily, free, paid and held gems."""
        wallet = await self.ledger.balance(user)
        return *wallet.by_kind.model_dump().values(), wallet.held

    async def entries(self, user):
        async with self._database.connection() as db:
            return (await reports.entries(db, user, 2**62, 1000, notes=True))[::-1]

    async def differences(self, wait=0):
        return (await audit(self.deployment.database_url, wait)).differences


@asynccontextmanager
async def open_harness(deployment):
    db = await asyncpg.connect(deployment.database_url, server_settings={"search_path": "ledger"})
    await db.set_type_codec("jsonb", schema="pg_catalog", encoder=json.dumps, decoder=json.loads)
    await db.execute(f"""
        CREATE TABLE ledger.test_clock AS SELECT '{START}'::timestamptz AS now;
        CREATE OR REPLACE FUNCTION ledger.clock() RETURNS timestamptz
            LANGUAGE sql RETURN (SELECT now FROM ledger.test_clock)
    """)
    database = Database(Settings(**deployment.settings), Service.LEDGER)
    await database.open()
    try:
        yield Harness(deployment, db, database)
    finally:
        await database.close()
        await db.close()


async def record_deliveries(db, charges):
    """Record each user, hold and amount, as the service that delivers a reply does."""
    await db.executemany(
        "INSERT INTO gateway.charges (user_id, hold_id, reason, amount) VALUES ($1, $2, 'chat_message', $3)",
        charges,
    )
