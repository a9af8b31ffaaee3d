"""Run the fake model alone, and print the environment that points at it."""

import argparse
import asyncio
from contextlib import suppress

import uvloop

from tests.support.fake_model import fake_model


async def serve(port, delay):
    async with fake_model(port) as fake:
        fake.record, fake.delay = False, delay
        print(*(f"{name}={value}" for name, value in fake.env.items()), flush=True)
        await asyncio.Event().wait()


parser = argparse.ArgumentParser(prog="python -m tests.support.fake_model", description=__doc__)
parser.add_argument("--port", type=int, default=0)
parser.add_argument("--delay", type=float, default=0, help="seconds before each answer")
with suppress(KeyboardInterrupt):
    uvloop.run(serve(**vars(parser.parse_args())))
