"""Recall through the public API of a real `gieok up`, beside Hindsight if its environment is given.

    python -m tests.benchmarks.recall [--hindsight VENV] FILE...

The two take turns at each question, so that whatever else loads the machine slows both.
"""

import argparse
import os
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import psutil
import uvloop
from rich.console import Console

from gieok_cli.evaluate.files import read_chat
from gieok_cli.evaluate.scores import table
from gieok_cli.evaluate.trial import trial_of
from tests.benchmarks.recall_hindsight import Bank, hindsight
from tests.support.stack import running_stack


@asynccontextmanager
async def fresh_stack():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)  # noqa: PTH101 (as root, the servers run as another user)
        async with running_stack(Path(folder) / "data", {"GIEOK_RATE_LIMIT": "off"}) as stack:
            yield stack


async def index_bytes(deployment):
    """Of the retriever's tables, with their indexes and their dead rows."""
    rows = await deployment.fetch(
        "SELECT tablename, pg_total_relation_size('retriever.' || tablename) FROM pg_tables"
        " WHERE schemaname = 'retriever'"
    )
    return dict(map(tuple, rows))


async def main(files, venv, onnx):
    chats, outcomes, seconds = [read_chat(path) for path in files], defaultdict(list), Counter()
    async with AsyncExitStack() as running:
        stack = await running.enter_async_context(fresh_stack())
        client = await running.enter_async_context(stack.client())
        peer = venv and await running.enter_async_context(hindsight(venv, stack.deployment, onnx=onnx))
        retriever = psutil.Process(stack.pids["memory-retriever"])
        idle_bytes = retriever.memory_info().rss
        for chat in chats:
            started = time.perf_counter()
            systems = {"Gieok": await running.enter_async_context(trial_of(client, chat))}
            await systems["Gieok"].settle()
            seconds["Gieok"] += time.perf_counter() - started
            if peer:
                started, systems["Hindsight"] = time.perf_counter(), Bank(peer)
                await systems["Hindsight"].load(chat)
                seconds["Hindsight"] += time.perf_counter() - started
            for question in chat.questions:
                for name, system in systems.items():
                    outcomes[name].append(await system.measure(question))
        sizes, busy_bytes = await index_bytes(stack.deployment), retriever.memory_info().rss

    messages = sum(len(chat.messages) for chat in chats)
    for name, own in outcomes.items():
        Console().print(table(f"{name}: indexed {messages / seconds[name]:.0f} messages a second", own), "")
    print(f"Index: {sum(sizes.values()) / messages:,.0f} bytes a message", end=" ")
    print(f"({(sizes['messages'] + sizes['vectors']) / messages:,.0f} without memories)")
    print(f"Retriever: {idle_bytes >> 20} MB idle, {busy_bytes >> 20} MB afterwards")
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--hindsight", type=Path, metavar="VENV")
    parser.add_argument("--onnx", action="store_true", help="Hindsight embeds with ONNX Runtime, not torch.")
    arguments = parser.parse_args()
    uvloop.run(main(arguments.files, arguments.hindsight, arguments.onnx))
