"""How long files take through the API of a real `gieok up`, and what a large lorebook adds to a prompt."""

import asyncio
import random
import time
from io import BytesIO
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from gieok_gateway.base.files.report import Report
from gieok_gateway.catalog.characters.macros import Macros
from gieok_gateway.catalog.lore import selection as lore
from gieok_gateway.catalog.lore.parsing import read_lorebook
from tests.imports.files import book, card, dumps, entry, jsonl, png, replied, said
from tests.support.stack import running_stack

RUNS = 3
dice = random.Random(0)
WORDS = ["".join(chr(dice.randrange(0xAC00, 0xD7A4)) for _ in range(3)) for _ in range(20_000)]


def words(count):
    return " ".join(dice.choices(WORDS, k=count))


def chat_of(messages):
    """Turns of 40 and 200 Korean characters, and two more swipes on every fifth reply."""
    rows = []
    for turn in range(messages // 2):
        date, swipes = 1_700_000_000_000 + 60_000 * turn, [words(50) for _ in range(1 if turn % 5 else 3)]
        infos = [{"send_date": date, "extra": {"model": "m"}} for _ in swipes]
        reply = replied(swipes[0], send_date=date, swipes=swipes, swipe_id=0, swipe_info=infos)
        rows += said(words(10), send_date=date), reply
    return jsonl(*rows)


def lorebook_of(entries):
    return book(*(entry(dice.choices(WORDS, k=4), words(50)) for _ in range(entries)))


async def measure(stack):
    gateway = psutil.Process(stack.pids["chat-gateway"])
    async with stack.client() as client:

        async def timed(name, path, content, undo):
            walls, cpu = [], 0
            for _ in range(RUNS):
                cpu, began = cpu - sum(gateway.cpu_times()[:2]), time.perf_counter()
                made = await client.call("POST", path, data=BytesIO(content))
                walls.append(time.perf_counter() - began)
                cpu += sum(gateway.cpu_times()[:2])
                await client.call("DELETE", f"{undo}/{made['id']}")
            size = f"{len(content) / 2**20:.1f} MB"
            print(f"{name}, {size}: {median(walls):.3f} s, {cpu / RUNS:.2f} s of the gateway's CPU")

        for entries in (10, 2_000):
            content = png(chara=card(description=words(500), character_book=lorebook_of(entries)))
            await timed(
                f"a card with {entries:,} entries", "/v1/characters/import", content, "/v1/characters"
            )
        character = await client.call("POST", "/v1/characters/import", data=dumps(card()))
        for messages in (100, 10_000):
            path = f"/v1/conversations/import?character_id={character['id']}"
            await timed(f"a chat of {messages:,} messages", path, chat_of(messages), "/v1/conversations")


def measure_lore(entries):
    read, chat = read_lorebook(lorebook_of(entries), Report()), [words(50), words(10)]
    began = time.process_time()
    for _ in range(50):
        lore.choose(read, chat, Macros("루나", "하은"))
    print(f"choosing among {entries:,} entries: {20 * (time.process_time() - began):.2f} ms of CPU a turn")


async def main():
    for entries in (10, 2_000):
        measure_lore(entries)
    with TemporaryDirectory() as folder:
        async with running_stack(folder, {"GIEOK_RATE_LIMIT": "off"}) as stack:
            await measure(stack)


if __name__ == "__main__":
    asyncio.run(main())
