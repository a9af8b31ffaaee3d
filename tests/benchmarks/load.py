"""The stack as a whole: under many users, under many streams, and at rest."""

import asyncio
import time

from tests.benchmarks.driver import timed
from tests.support.stack import gieok

USERS, STREAMS = 200, 1_000
AT_ONCE = 16


async def at_rest(bench):
    await asyncio.sleep(5)
    before = bench.cpu_seconds()
    await asyncio.sleep(15)
    return {"idle, % of a core": (bench.cpu_seconds() - before) / 15 * 100, "idle, MB": bench.megabytes()}


async def starts(bench):
    row = {"`gieok --help`, s": min([await timed(gieok("--help")) for _ in range(3)]) / 1000}
    row["`gieok chat --help`, s"] = min([await timed(gieok("chat", "--help")) for _ in range(3)]) / 1000
    await bench.stack.stop()
    return row | {"warm `gieok up` to ready, s": await timed(bench.stack.start()) / 1000}


async def _users(bench, count):
    return [await bench.new_user("ko" if n % 2 else "en", seed=n) for n in range(count)]


async def settle(users):
    for user in users:
        await user.settled()


async def regulars(bench):
    users = await _users(bench, USERS)
    for user in users:
        await user.read("POST", f"{user.path}/history", {"messages": user.sample.history(10)})
    await settle(users)
    return users


async def take_turns(users, rounds):
    async def chat(some):
        for _ in range(rounds):
            for user in some:
                await user.stream()

    await asyncio.gather(*(chat(users[n::AT_ONCE]) for n in range(AT_ONCE)))


async def sustained(bench, turns):
    """The clock stops when every message is indexed, every window summarized and every reply charged."""
    users, row = await regulars(bench), {}
    rounds, began, cpu_before = turns // USERS // 2, time.perf_counter(), bench.cpu_seconds()
    for half in ("first", "second"):
        await take_turns(users, rounds)
        row[f"MB after the {half} {rounds * USERS:,} turns"] = bench.megabytes()
    replied = time.perf_counter()
    await settle(users)
    ended, taken = time.perf_counter(), 2 * rounds * USERS
    return {
        f"turns a second, {USERS} users": taken / (ended - began),
        "  seconds from the last reply until all is done": ended - replied,
        "  replies that went without recall": sum(user.skipped_recalls for user in users),
        "  ms of processor time a turn": (bench.cpu_seconds() - cpu_before) / taken * 1000,
        **row,
    }


async def open_streams(bench):
    """The model finishes none of them until all are open."""
    users, all_open, begun, instant = await _users(bench, STREAMS), asyncio.Event(), [], bench.fake.reply

    async def slow(_call):
        begun.append(True)
        if len(begun) == STREAMS:
            all_open.set()
        while not all_open.is_set():
            yield "and "
            await asyncio.sleep(2)
        yield "so on."

    async def stream(index, user):
        await asyncio.sleep(index / 50)
        return await user.stream()

    bench.fake.reply = slow
    streams = asyncio.gather(*(stream(*each) for each in enumerate(users)), return_exceptions=True)
    await asyncio.wait([asyncio.create_task(all_open.wait())], timeout=90)
    most, _ = len(begun), all_open.set()
    query = "SELECT FROM pg_stat_activity WHERE application_name = 'chat-gateway'"
    pooled = len(await bench.stack.deployment.fetch(query))
    dropped, bench.fake.reply = sum(isinstance(each, Exception) for each in await streams), instant
    return {"streams open at once": most, "  dropped": dropped, "  pooled database connections": pooled}
