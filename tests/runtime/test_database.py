"""The pool hands out clean connections."""

import asyncio

import pytest

from gieok_contracts.base import Service
from gieok_runtime.database import Database
from gieok_runtime.settings import ServiceSettings


async def test_a_task_that_is_cancelled_after_it_prepared_a_statement_leaves_no_transaction_open(deployment):
    database = Database(ServiceSettings(**deployment.settings), Service.LEDGER)
    await database.open()

    async def interrupted():
        async with database.connection() as db:
            await db.prepare("SELECT count(*) FROM wallets")
            asyncio.current_task().cancel()
            await asyncio.sleep(0)

    with pytest.raises(asyncio.CancelledError):
        await asyncio.create_task(interrupted())
    async with database.snapshot() as db:
        assert await db.fetchval("SHOW transaction_isolation") == "repeatable read"
    await database.close()
