"""The stories that this replica searched last. Each is checked against the database whenever it is used."""

import asyncio
import time
from collections import OrderedDict
from functools import partial
from uuid import UUID
from weakref import WeakValueDictionary

from gieok_retriever.computing import compute
from gieok_retriever.index import search_repository
from gieok_retriever.index.story import Story
from gieok_retriever.index.write_repository import Key
from gieok_runtime.database import Database

IDLE_SECONDS = 1800
FEW_ROWS = 10  # as a turn adds


class Stories:
    def __init__(self, database: Database, embedder: str, budget_bytes: int) -> None:
        self._database, self._embedder, self._budget = database, embedder, budget_bytes
        self._held: OrderedDict[Key, tuple[Story, float]] = OrderedDict()
        self._loading: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()
        self.nbytes = 0

    async def current(self, key: Key) -> Story:
        async with self._loading.setdefault(key, asyncio.Lock()):
            story = self._held[key][0] if key in self._held else Story()
            async with self._database.connection() as db:
                news = await search_repository.news(db, key, self._embedder, story.version, story.purged)
            if news is None:
                self.drop(key)
                return Story()
            if news.version != story.version:
                known = story if news.purged == story.purged else Story()
                add = partial(known.plus, news)
                story = await (compute(known, add) if len(news) <= FEW_ROWS else asyncio.to_thread(add))
            self._keep(key, story)
            return story

    def drop(self, key: Key) -> None:
        if key in self._held:
            self.nbytes -= self._held.pop(key)[0].nbytes

    def drop_user(self, user_id: UUID) -> None:
        for key in [key for key in self._held if key.user_id == user_id]:
            self.drop(key)

    async def drop_idle(self) -> None:
        """One replica hears of a purge or an erasure. This is how the others let go of an unused story."""
        for key in [key for key, (_, used) in self._held.items() if used < time.monotonic() - IDLE_SECONDS]:
            self.drop(key)

    def _keep(self, key: Key, story: Story) -> None:
        self.drop(key)
        self._held[key] = story, time.monotonic()
        self.nbytes += story.nbytes
        while self.nbytes > self._budget and len(self._held) > 1:
            self.drop(next(iter(self._held)))
