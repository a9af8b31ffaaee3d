"""Runs array work on the event loop for a small story, and in a thread for one that would block others."""

import asyncio
from collections.abc import Callable

from gieok_retriever.index.story import StoryIndex

SMALL_STORY_BYTES = 8 * 2**20  # This is some 4,000 messages, where a step takes a millisecond or two.


async def compute[T](story: StoryIndex, work: Callable[[], T]) -> T:
    return work() if story.nbytes <= SMALL_STORY_BYTES else await asyncio.to_thread(work)
