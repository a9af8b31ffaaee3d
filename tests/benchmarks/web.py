"""Opening and scrolling a short and a long conversation in Chromium: `python -m tests.benchmarks.web`.

Work on the page's main thread is given as CPU time, which other load disturbs less than the clock.
"""

import asyncio
import os
import statistics

from tests.support.deployment import deployed
from tests.support.product import product_on
from tests.support.servers import shared_servers
from tests.web.browser import chromium, device, signed_in

SIZES = (100, 10_000)
OPENINGS = 7
FRAMES, PIXELS_A_FRAME = 1200, 80
SAID = "오늘은 {} 번째 이야기예요. 비가 와서 우산을 빌렸어요."
REPLY = (
    "*She looks up from the ledger, pen still in hand.* That makes **{}** of them. " + "I kept it dry. " * 15
)

OPEN = """async (id) => {
  const frame = () => new Promise(requestAnimationFrame);
  location.hash = "#/wallet";
  while (!document.querySelector(".balance-card")) await frame();
  const start = performance.now();
  location.hash = `#/chats/${id}`;
  while (!document.querySelector("[data-last]")) await frame();
  await frame();
  return performance.now() - start;
}"""
SCROLL = """async ([frames, pixels]) => {
  const scroller = document.querySelector(".scroller"), rows = document.querySelector(".messages"), gaps = [];
  let most = 0, waits = 0;
  for (let last = await new Promise(requestAnimationFrame); gaps.length < frames; ) {
    const before = scroller.scrollTop;
    scroller.scrollTop -= pixels;
    waits += scroller.scrollTop === before;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
    most = Math.max(most, rows.children.length);
  }
  return { gaps, most, waits };
}"""


async def conversation(user, size):
    chat = await user.new_chat()
    lines = [
        {"role": "assistant", "text": REPLY.format(n)} if n % 2 else {"role": "user", "text": SAID.format(n)}
        for n in range(size)
    ]
    await user.post(f"{chat.path}/history", {"messages": lines})
    return chat


async def measure(page, chat, size):
    tools = await page.context.new_cdp_session(page)
    await tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def metric(name):
        return next(
            m["value"] for m in (await tools.send("Performance.getMetrics"))["metrics"] if m["name"] == name
        )

    before = await metric("TaskDuration")
    opened = statistics.median([await page.evaluate(OPEN, chat.id) for _ in range(OPENINGS)])
    cpu_ms = (await metric("TaskDuration") - before) * 1000 / OPENINGS
    print(f"{size:,} messages open in {opened:.0f} ms (median), with at most {cpu_ms:.0f} ms of CPU")
    if size == max(SIZES):
        before = await metric("TaskDuration")
        scrolled = await page.evaluate(SCROLL, [FRAMES, PIXELS_A_FRAME])
        cpu_ms = (await metric("TaskDuration") - before) * 1000 / FRAMES
        gaps = statistics.quantiles(scrolled["gaps"], n=100)
        await tools.send("HeapProfiler.collectGarbage")
        print(
            f"scrolling back: {cpu_ms:.1f} ms of CPU a frame; frames {gaps[49]:.1f} ms apart (median), "
            f"{gaps[94]:.1f} ms (p95); {scrolled['waits']} of {FRAMES} waited for messages; "
            f"at most {scrolled['most']} rows; heap {await metric('JSHeapUsedSize') / 2**20:.1f} MB"
        )


async def main():
    async with (
        shared_servers() as servers,
        deployed(servers) as deployment,
        # Without the broker nothing is summarized or indexed, so the page has the machine to itself.
        product_on(deployment, broker=False) as product,
        chromium() as browser,
        device(browser, product.url) as context,
    ):
        user = await product.admin.new_user()
        chats = {size: await conversation(user, size) for size in SIZES}
        page = await signed_in(context, user)
        for size, chat in chats.items():
            await measure(page, chat, size)
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    asyncio.run(main())
