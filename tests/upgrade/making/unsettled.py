"""The work that is left waiting: as dead letters, then in the queues, and then in the outboxes."""

from gieok_contracts.events import EVENTS
from tests.support.services import eventually
from tests.upgrade.catching_up import catch_up
from tests.upgrade.making import broker
from tests.upgrade.making.settled import leaver
from tests.upgrade.making.stage import tell


async def write(stage, stack):
    """The events that are in the queues."""
    stage.users["mina"] = await stage.admin.new_user("미나")
    for_queues, for_outboxes = await prepare(stage, "queued"), await prepare(stage, "unsent")
    await catch_up(stage.admin, [stage.chats["bookshop"]])

    async def in_outboxes():
        query = "SELECT topic FROM gateway.outbox UNION SELECT topic FROM writer.outbox"
        return {topic for (topic,) in await stack.deployment.fetch(query)}

    async def all_in_outboxes():
        return await in_outboxes() == set(EVENTS)

    async with broker.intercepted(stack.amqp_url) as interceptor:
        await stage.say(stage.chats["queued"], "늦어서 미안.", "괜찮아.")
        await interceptor.give_up("gem-spend")
        await interceptor.publish_unreadable()

        async def filed():
            letters = await stage.admin.all("/v1/admin/dead-letters")
            return len(letters) == 2 and letters

        stage.notes["dead_letters"] = await eventually(filed)
        await for_queues()
        await eventually(lambda: interceptor.topics == set(EVENTS))
        await interceptor.quiet()
        assert not await in_outboxes()
        await broker.stop(stack)
    await for_outboxes()
    await eventually(all_in_outboxes)
    return interceptor.events


async def prepare(stage, name):
    """Does what needs the broker, and gives a function that causes an event of every topic."""
    mina = stage.users["mina"]
    paid = stage.chats[f"{name} paid"] = await mina.new_chat(name=f"해솔 {name}")
    await mina.put(f"/v1/characters/{paid.character_id}/settings", {"summary_model": "pro"})
    asked, go_on = stage.stall(f"FACT boat={name}")
    await tell(paid, f"배를 샀어. FACT boat={name}", "하나.", "둘.", "셋.", "넷.", "다섯.")
    await asked.wait()

    chat = stage.chats[name] = await mina.new_chat(stage.ids["published"], "fresh")
    secret = stage.doomed(f"비밀일기-{name}")
    ids = await tell(
        chat, f"FACT diary={secret}", "귤을 좋아해. FACT fruit=귤", "봄.", "여름.", "가을.", "겨울."
    )
    await chat.settled()
    leaving = await leaver(stage, name)

    async def cause_events():
        go_on.set()
        slip = stage.doomed(f"말실수-{name}")
        more = await tell(chat, "첼로를 배우기 시작했어. FACT hobby=첼로", slip, "도.", "레.", "미.")
        await stage.say(chat, "연습하고 왔어.", "들려줘.")
        await stage.fail(chat, "들리니?")
        await chat.delete(ids[0])
        await chat.delete(more[1])
        stage.chats[f"{name} fork"] = await chat.fork(ids[2])
        await tell(leaving, stage.doomed(f"Last words, {name}."), "Six.", "Seven.", "Eight.", "Nine.")
        await stage.erase(name, leaving.user)

    return cause_events
