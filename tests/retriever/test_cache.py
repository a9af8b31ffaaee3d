"""The stories that a replica holds in memory."""

from gieok_retriever.embedders.local import LocalEmbedder
from gieok_retriever.index.cache import StoryCache
from gieok_retriever.index.story import StoryKey
from tests.retriever.harness import Tale


async def told(retriever):
    tale = Tale(retriever)
    await tale.say("I keep bees.")
    await tale.settle()
    return StoryKey(**tale.ids)


async def test_the_story_used_longest_ago_gives_way_when_the_budget_is_full(retriever):
    first, second, third = [await told(retriever) for _ in range(3)]
    size = (await StoryCache(retriever.runtime.database, LocalEmbedder.name, 0).current(first)).nbytes
    stories = StoryCache(retriever.runtime.database, LocalEmbedder.name, 2 * size)
    held = {key: await stories.current(key) for key in (first, second, first, third)}
    assert stories.nbytes == 2 * size
    assert await stories.current(first) is held[first]
    assert await stories.current(second) is not held[second]


async def test_an_unused_story_is_let_go(retriever, monkeypatch):
    stories = StoryCache(retriever.runtime.database, LocalEmbedder.name, 2**20)
    await stories.current(await told(retriever))
    await stories.drop_idle()
    assert stories.nbytes
    monkeypatch.setattr("gieok_retriever.index.cache.IDLE_SECONDS", 0)
    await stories.drop_idle()
    assert not stories.nbytes
