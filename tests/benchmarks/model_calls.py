"""The CPU that one reply costs its caller: a prompt of 50 messages, to the fake model in another process."""

import asyncio
import os
import sys
import time

import uvloop

from gieok_models.interface import Line, Prompt
from gieok_models.opening import open_model
from gieok_models.settings import ModelSettings

CALLS = 500
LINES = [Line("user" if at % 2 else "assistant", f"{at}번째 고양이 얘기를 했어. " * 8) for at in range(50)]
PROMPT = Prompt("너는 서점을 하는 하나야. " * 300, LINES, 500)


async def measure(spec):
    model = open_model(spec, ModelSettings())
    async for _ in model.stream(PROMPT):
        pass
    cpu, wall = time.process_time(), time.perf_counter()
    for _ in range(CALLS):
        async for _ in model.stream(PROMPT):
            pass
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    print(f"{spec}: {1000 * cpu / CALLS:.2f} ms of CPU and {1000 * wall / CALLS:.2f} ms in all for a reply")
    await model.close()


async def main():
    fake = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.support.fake_model", stdout=asyncio.subprocess.PIPE
    )
    try:
        os.environ.update(pair.split("=", 1) for pair in (await fake.stdout.readline()).decode().split())
        for spec in ("openai:fake", "gemini"):
            await measure(spec)
    finally:
        fake.terminate()
        await fake.wait()


if __name__ == "__main__":
    uvloop.run(main())
