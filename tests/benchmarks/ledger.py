"""The ledger's speed through its real HTTP and broker paths: `python -m tests.benchmarks.ledger`.

One `gieok run billing-ledger` process serves it. Holds go over internal HTTP, each spend is a confirmed,
persistent event, and the clock stops when the last spend has committed.
"""

import argparse
import asyncio
import os
import statistics
import time

import asyncpg
import psutil

from gieok_cli.audit.checks import audit
from gieok_contracts.base import Service
from gieok_contracts.events import GemSpend
from gieok_runtime.ids import new_id
from gieok_runtime.service import Runtime
from gieok_runtime.settings import ServiceSettings
from tests.ledger.processes import ledger_process
from tests.ledger.support import record_deliveries
from tests.support.deployment import deployed
from tests.support.servers import shared_servers
from tests.support.services import eventually

WALLETS = 50
LONG_HISTORY = 100_000


class Traffic:
    def __init__(self, ledger, broker, db):
        self.ledger, self._broker, self._db = ledger, broker, db
        self._delivered = []

    async def chat(self, user, turns):
        """Holds and spends, one after the other. Gives the seconds that each hold took."""
        seconds = []
        for _ in range(turns):
            began = time.perf_counter()
            hold = await self.ledger.hold(user)
            seconds.append(time.perf_counter() - began)
            event = GemSpend(user_id=user, hold_id=hold.id)
            await self._broker.publish(event.topic, event.model_dump_json().encode(), {})
            self._delivered.append((user, hold.id, hold.amount))
        return seconds

    async def settled(self):
        await eventually(lambda: self._db.fetchval("SELECT sum(held) = 0 FROM ledger.wallets"), 300)

    async def record(self):
        """The gateway's side of the books, which is no work of the ledger's and so is not timed."""
        await record_deliveries(self._db, self._delivered)


async def throughput(traffic, holds):
    users = [new_id() for _ in range(WALLETS)]
    for kind, amount in {"daily": 20, "free": 30, "paid": 10**9}.items():
        await asyncio.gather(*(traffic.ledger.grant(user, amount, kind) for user in users))
    await asyncio.gather(*(traffic.chat(user, 5) for user in users))
    await traffic.settled()

    process = psutil.Process(traffic.ledger.process.pid)
    began, used = time.perf_counter(), sum(process.cpu_times()[:2])
    each = await asyncio.gather(*(traffic.chat(user, holds // WALLETS) for user in users))
    await traffic.settled()
    seconds, used = time.perf_counter() - began, sum(process.cpu_times()[:2]) - used
    latencies = [latency for wallet in each for latency in wallet]
    operations, percentiles = 2 * len(latencies), statistics.quantiles(latencies, n=100)
    print(
        f"{operations / seconds:,.0f} operations a second ({len(latencies):,} holds, each spent, on {WALLETS}"
        f" wallets); a hold under that load: median {percentiles[49] * 1e3:.1f} ms, 99th percentile"
        f" {percentiles[98] * 1e3:.1f} ms; the ledger's CPU: {used / operations * 1e3:.2f} ms an operation"
    )


async def long_history(traffic, entries):
    """The wallets take turns, so that whatever else the machine is doing slows them alike."""
    fresh, chatty, granted = new_id(), new_id(), new_id()
    for user in (fresh, chatty):
        await traffic.ledger.grant(user, 10**9)

    async def grants():
        for _ in range(entries // 100):
            await traffic.ledger.grant(granted, 1000)

    await asyncio.gather(*(traffic.chat(chatty, entries // 200) for _ in range(100)))
    await asyncio.gather(*(grants() for _ in range(100)))
    await traffic.settled()
    wallets = {
        "a new wallet": fresh,
        f"{entries:,} entries of holds and spends": chatty,
        f"{entries:,} grants, all with gems left": granted,
    }
    latencies = {name: [] for name in wallets}
    for _ in range(300):
        for name, user in wallets.items():
            latencies[name] += await traffic.chat(user, 1)
            await traffic.settled()
    for name, seconds in latencies.items():
        print(f"a hold on {name}: median {statistics.median(seconds) * 1e3:.2f} ms")


async def measure(holds, entries):
    async with (
        shared_servers() as servers,
        deployed(servers) as deployment,
        ledger_process(deployment) as ledger,
    ):
        db = await asyncpg.connect(deployment.database_url)
        settings = {name: await db.fetchval(f"SHOW {name}") for name in ("fsync", "synchronous_commit")}
        print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, PostgreSQL with {settings}")
        if set(settings.values()) != {"on"}:
            await db.close()
            raise SystemExit("Commits are not durable on this server, so its figures would mean nothing.")
        gateway = Runtime(Service.GATEWAY, ServiceSettings(**deployment.settings))
        async with gateway.running():
            await eventually(lambda: gateway.broker.connected)
            traffic = Traffic(ledger, gateway.broker, db)
            await throughput(traffic, holds)
            if entries:
                await long_history(traffic, entries)
            await traffic.record()
        await db.close()
        began = time.perf_counter()
        findings = await audit(deployment.database_url, 0)
        print(f"the audit of {findings.entries:,} entries took {time.perf_counter() - began:.1f} s")
        if findings.differences:
            raise SystemExit("\n".join(findings.differences))
        print("The books agree.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--holds", type=int, default=10_000)
    parser.add_argument("--entries", type=int, default=LONG_HISTORY, help="of a long history; 0 skips it")
    options = parser.parse_args()
    asyncio.run(measure(options.holds, options.entries))  # uvloop cannot start the servers as another user
