"""Every feature through the interface that users call, in one table: `python -m tests.benchmarks.product`."""

import argparse
import os
import resource
from contextlib import nullcontext
from pathlib import Path

import uvloop

from tests.benchmarks import features, load
from tests.benchmarks.driver import bench
from tests.benchmarks.recall_hindsight import searches


def cells(name, values):
    print(
        f"| {name} |",
        " | ".join(f"{each:,.0f}" if each >= 10 else f"{each:.2g}" for each in values),
        "|",
        flush=True,
    )


async def main(sizes, language, turns, peer):
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at the start\n")
    async with bench() as running:
        whole = await load.starts(running) | await load.at_rest(running) if turns else {}
        whole |= await load.sustained(running, turns) if turns else {}
        async with searches(*peer, running.stack.deployment) if peer else nullcontext() as search:
            columns = [await features.measure(running, size, language, search) for size in sizes]
        whole |= await load.open_streams(running) if turns else {}
    print("| median ms, at turns |", " | ".join(f"{size:,}" for size in sizes), "|")
    print("|---|" + "--:|" * max(len(sizes), 1))
    for name in columns[0] if columns else ():
        cells(name, [column[name] for column in columns])
    for name, value in whole.items():
        cells(name, [value])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[100, 1_000, 10_000], help="in turns")
    parser.add_argument("--language", choices=["ko", "en"], default="ko")
    parser.add_argument(
        "--turns", type=int, default=10_000, help="of sustained load; 0 skips the whole-stack rows"
    )
    parser.add_argument(
        "--hindsight",
        type=Path,
        nargs=2,
        metavar=("VENV", "FILE"),
        help="also times its search of a chat file",
    )
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    uvloop.run(main(options.sizes, options.language, options.turns, options.hindsight))
