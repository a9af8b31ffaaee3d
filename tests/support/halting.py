"""Replies that a test holds halfway."""

import asyncio
from contextlib import asynccontextmanager


def halting(product, ending="upon a time."):
    """The next replies say "Once " and wait for the event before they finish."""
    go_on = asyncio.Event()

    async def pieces(_call):
        yield "Once "
        await go_on.wait()
        yield ending

    product.fake.reply = pieces
    return go_on


@asynccontextmanager
async def half_told(chat, **options):
    """Gives the rest of the events of a halting reply, once its first piece has been read."""
    async with chat.user.events("POST", f"{chat.path}/messages", {"text": "A story?"}, **options) as source:
        events = source.aiter_sse()
        assert (await anext(events)).json() == {"text": "Once "}
        yield events
