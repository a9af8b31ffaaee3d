"""What the fake model answers, and what the server has stored."""

import asyncio


def replies(product, *texts):
    queue = iter(texts)
    product.fake.reply = lambda _: next(queue)


def halting_reply(product):
    """A reply that waits after its first half, until the event is set."""
    go_on = asyncio.Event()

    async def pieces():
        yield "The first half, "
        await go_on.wait()
        yield "and the second."

    product.fake.reply = lambda _: pieces()
    return go_on


async def texts(chat):
    return [message["text"] for message in await chat.messages()]
