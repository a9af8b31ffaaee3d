"""Recall at 2,000 and at 20,000 messages, among 1,000 other relationships, through the public API.

    python -m tests.benchmarks.recall_scale FILE FILE...

The first file is asked. The others' messages, dealt out again and again, fill the time before it.
"""

import argparse
import os
import time
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil
import uvloop

from gieok_cli.evaluate.files import Message, read_chat
from gieok_cli.evaluate.scores import score
from gieok_cli.evaluate.trial import Trial, trial_of
from tests.benchmarks.recall import fresh_stack

SIZES = (2000, 20_000)
OTHERS, MESSAGES_OF_OTHERS = 1000, 6
SERVICES = ("chat-gateway", "memory-retriever")


def padded(chat, fillers, size):
    count, end = size - len(chat.messages), chat.messages[0].at or datetime.now(UTC)
    lines = islice(cycle(message for filler in fillers for message in filler.messages), count)
    before = [
        line.model_copy(update={"at": end - timedelta(days=1 + (count - index) // 30)})
        for index, line in enumerate(lines)
    ]
    questions = [
        question.model_copy(update={"evidence": [index + count for index in question.evidence]})
        for question in chat.questions
    ]
    return chat.model_copy(update={"messages": before + chat.messages, "questions": questions})


async def add_others(client, filler):
    lines = cycle(filler.messages)
    for _ in range(OTHERS):
        user = await client.call("POST", "/v1/admin/users", token=client.admin_key, json={"name": "Other"})
        trial = Trial(client, user["id"], user["token"])
        await trial.load(filler.model_copy(update={"messages": list(islice(lines, MESSAGES_OF_OTHERS))}))
    await trial.settle()


def cpu_seconds(stack):
    return [sum(psutil.Process(stack.pids[name]).cpu_times()[:2]) for name in SERVICES]


async def ask_all(stack, trial, chat):
    before = cpu_seconds(stack)
    figures = score([await trial.ask(question) for question in chat.questions])
    spent = (
        (after - earlier) * 1000 / figures.questions
        for after, earlier in zip(cpu_seconds(stack), before, strict=True)
    )
    cpu = ", ".join(f"{name} {ms:.1f}" for name, ms in zip(SERVICES, spent, strict=True))
    print(f"{len(chat.messages):,} messages: recall@12 {figures.recall_at_12:.3f},", end=" ")
    print(f"median {figures.median_ms:.1f} ms, p95 {figures.p95_ms:.1f} ms; CPU ms: {cpu}")


async def ask_while_chatting(trial, chat):
    """As in a chat, where each recall finds two new messages, and every fifth a new summary."""
    seconds = []
    for question in chat.questions[:30]:
        await trial.append([Message(role=role, text=question.query) for role in ("user", "assistant")])
        await trial.settle()
        seconds.append((await trial.ask(question)).seconds)
    print(
        f"  after each new turn: median {median(seconds) * 1000:.1f} ms, worst {max(seconds) * 1000:.0f} ms"
    )


async def main(files):
    first, *fillers = map(read_chat, files)
    async with AsyncExitStack() as running:
        stack = await running.enter_async_context(fresh_stack())
        client = await running.enter_async_context(stack.client())
        await add_others(client, fillers[0])
        trials = []
        for chat in (padded(first, fillers, size) for size in SIZES):
            started = time.perf_counter()
            trials.append((await running.enter_async_context(trial_of(client, chat)), chat))
            await trials[-1][0].settle()
            print(
                f"{len(chat.messages):,} messages indexed in {time.perf_counter() - started:.0f} s",
                flush=True,
            )
        for trial, chat in trials:
            cold = await trial.ask(chat.questions[0])
            await ask_all(stack, trial, chat)
            print(f"  the first, with nothing cached: {cold.seconds * 1000:.0f} ms")
            await ask_while_chatting(trial, chat)
    print(f"Load average: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("asked", type=Path)
    parser.add_argument("fillers", nargs="+", type=Path)
    arguments = parser.parse_args()
    uvloop.run(main([arguments.asked, *arguments.fillers]))
