"""Where arrays are worked on: at once for most stories, and in a thread for one that would hold up others."""

import asyncio
from collections.abc import Callable

from gieok_retriever.index.story import Story

SMALL_STORY_BYTES = 8 * 2**20  # some 4,000 messages, where a step takes a millisecond or two


async def compute[T](story: Story, work: Callable[[], T]) -> T:
    return work() if story.nbytes <= SMALL_STORY_BYTES else await asyncio.to_thread(work)
