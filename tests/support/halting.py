"""Replies that a test holds halfway."""

import asyncio


def halting(product):
    """The next replies say "Once " and wait for the event before they finish."""
    go_on = asyncio.Event()

    async def pieces(_call):
        yield "Once "
        await go_on.wait()
        yield "upon a time."

    product.fake.reply = pieces
    return go_on
