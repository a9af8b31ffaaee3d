"""How much one abusive user slows another's turns, on a default install with a model that answers at once.

python -m tests.benchmarks.neighbours
"""

import argparse
import asyncio
import statistics
import tempfile
import time

import httpx
import psutil

from tests.faults.abuser import WAYS, abuser_of
from tests.support.api import Api
from tests.support.fake_model import fake_model
from tests.support.scribe import scribe
from tests.support.stack import running_stack

POST = "*창가에 앉아 빗소리를 듣는다* 오늘 있었던 일을 들려줄게. I kept thinking of the harbour. " * 6


async def turns(chat, seconds):
    """Gives how long each turn took, with a pause after each."""
    taken, end = [], time.monotonic() + seconds
    while (began := time.monotonic()) < end:
        await chat.say(f"{POST}{len(taken)}")
        taken.append(time.monotonic() - began)
        await asyncio.sleep(0.3)
    return taken


async def main(ways, seconds, abuse):
    with tempfile.TemporaryDirectory(prefix="gieok-neighbours-") as data:
        async with (
            fake_model() as fake,
            running_stack(data, {**fake.env, "GIEOK_MODEL": "openai:fake"}) as stack,
            httpx.AsyncClient(base_url=stack.url, timeout=90, trust_env=False) as http,
        ):
            fake.record, fake.structured = False, scribe
            admin, gateway = Api(http, stack.admin_key), psutil.Process(stack.pids["chat-gateway"])
            user = await admin.new_user()
            await admin.post(f"/v1/admin/users/{user.id}/grants", {"kind": "paid", "amount": 10**6})
            chat = await user.new_chat()
            await chat.load(turns=200)
            async with abuser_of(admin, abuse) as abuser:
                await chat.settled(600)
                alone = statistics.median(await turns(chat, seconds))
                print(f"alone: median {alone * 1000:.0f} ms")
                for chosen in ways:
                    abuser.outcomes.clear()
                    async with abuser.abusing(WAYS if chosen == "all" else [chosen]):
                        taken = await turns(chat, seconds)
                    median = statistics.median(taken)
                    print(
                        f"beside {chosen}: median {median * 1000:.0f} ms ({median / alone:.1f} times),"
                        f" slowest {max(taken) * 1000:.0f} ms, gateway {gateway.memory_info().rss >> 20} MiB,"
                        f" answers {dict(abuser.outcomes)}"
                    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.neighbours", description=__doc__)
    parser.add_argument("--ways", nargs="+", choices=[*WAYS, "all"], default=["all"])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--abuse", type=int, default=20_000, help="messages in the abuser's chat")
    asyncio.run(main(**vars(parser.parse_args())))
