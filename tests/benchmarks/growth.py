"""Each process's memory as turns go by: `python -m tests.benchmarks.growth`.

The caches of stories are small here and soon full, so that whatever grows after that is not one of them.
"""

import argparse

import uvloop

from gieok_contracts.base import Service
from tests.benchmarks import load
from tests.benchmarks.driver import bench

SMALL_CACHES = {"GIEOK_RECALL_CACHE_MEGABYTES": "16", "GIEOK_MEMORY_CACHE_REVISIONS": "4000"}
PROCESSES = [*Service, "postgres", "rabbitmq", "up"]
STEP = 5_000


async def main(turns):
    print("| MB, after turns |", " | ".join(PROCESSES[:-1]), "| all |")
    print("|--:|" + "--:|" * len(PROCESSES))
    async with bench(**SMALL_CACHES) as running:
        users = await load.regulars(running)
        for taken in range(0, turns + 1, STEP):
            if taken:
                await load.take_turns(users, STEP // len(users))
                await load.settle(users)
            sizes = (f"{running.megabytes(name):,.0f}" for name in PROCESSES)
            print(f"| {taken:,} |", " | ".join(sizes), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=30_000)
    uvloop.run(main(parser.parse_args().turns))
