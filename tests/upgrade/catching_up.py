"""What an operator does after an upgrade: wait for the events, and replay the dead letters."""

import asyncio

SECONDS = 60


async def until_none(complaints, seconds=SECONDS):
    """Fails with the last complaints if there are still some after that time."""
    deadline = asyncio.get_running_loop().time() + seconds
    while left := await complaints():
        assert asyncio.get_running_loop().time() < deadline, left
        await asyncio.sleep(0.1)


async def waiting_events(admin):
    health = await admin.get("/v1/admin/health")
    busy = [
        each
        for each in health["services"]
        if not each["up"] or each["outbox"] or any((each["queues"] or {}).values())
    ]
    return health if busy or health["retrying"] else None


async def pending(chats):
    return {chat.id: count for chat in chats if (count := (await chat.memory())["pending"])}


async def catch_up(admin, chats):
    await until_none(lambda: waiting_events(admin))
    for letter in await admin.all("/v1/admin/dead-letters"):
        if letter["replayable"]:
            await admin.post(f"/v1/admin/dead-letters/{letter['id']}/replay")
    await until_none(lambda: pending(chats))
    await until_none(lambda: waiting_events(admin))
