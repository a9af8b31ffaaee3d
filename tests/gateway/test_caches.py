"""What a gateway keeps in its own memory between turns."""

import gc
from contextlib import nullcontext

from cachetools import TTLCache

from gieok_contracts.base import Service
from gieok_gateway.catalog.lore.selection import Lorebook
from gieok_gateway.memory.state import TimelineMemory
from tests.access.support import gateway_of, through
from tests.support.services import eventually


def held(kind, text):
    gc.collect()
    return any(type(each) is kind and text in repr(each) for each in gc.get_objects())


async def test_an_idle_gateway_lets_go_of_an_erased_users_memory_and_lore(product, user, monkeypatch):
    now = [0]

    def on_our_clock(size, seconds, **options):
        return TTLCache(size, seconds, timer=lambda: now[0], **options)

    monkeypatch.setattr("gieok_gateway.memory.cache.TTLCache", on_our_clock)
    monkeypatch.setattr("gieok_gateway.catalog.lore.books._lore", on_our_clock(100, 1_800))
    book = {"entries": [{"keys": ["cat"], "content": "quagga"}]}
    card = {"spec": "chara_card_v2", "data": {"name": "Luna", "character_book": book}}
    async with product.run(Service.GATEWAY) as replica, gateway_of(nullcontext(replica)) as gateway:
        user = through(gateway, user)
        chat = await user.new_chat((await user.post("/v1/characters/import", card))["id"])
        await chat.load("FACT cat=okapi", turns=5)
        await chat.settled()
        await chat.say("How is my cat?")
        await user.delete("/v1/me")
        assert (held(TimelineMemory, "okapi"), held(Lorebook, "quagga")) == (True, True)
        now[0] += 1_800
        for loop in replica.runtime.loops:
            loop.wake()
        await eventually(lambda: not held(TimelineMemory, "okapi") and not held(Lorebook, "quagga"))


async def test_a_full_cache_gives_up_the_story_used_longest_ago_and_loses_nothing(product, user):
    async with gateway_of(product.run(Service.GATEWAY, memory_cache_revisions=1)) as gateway:
        user = through(gateway, user)
        first, second = await user.new_chat(), await user.new_chat()
        for chat, name in ((first, "tapir"), (second, "dugong")):
            await chat.load(f"FACT cat={name}", turns=5)
            await chat.settled()
        assert (held(TimelineMemory, "tapir"), held(TimelineMemory, "dugong")) == (False, True)
        assert await first.remembered() == ["cat is tapir"]
