"""Where arrays are worked on: at once for most stories, and in a thread for one that would hold up others."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
SHORT_STORY = 4_000  # messages. Up to here a step takes a millisecond or two, and a thread would add a third


async def compute(messages: int, work: Callable[[], T]) -> T:
    return work() if messages <= SHORT_STORY else await asyncio.to_thread(work)
