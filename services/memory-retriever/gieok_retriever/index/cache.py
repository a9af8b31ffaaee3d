"""Caches the stories that this replica searched last, and checks each against the database on every use."""

import asyncio
import time
from collections import OrderedDict
from functools import partial
from uuid import UUID
from weakref import WeakValueDictionary

from gieok_retriever.index import search_repository
from gieok_retriever.index.computing import compute
from gieok_retriever.index.story import StoryIndex, StoryKey
from gieok_runtime.database import Database

IDLE_SECONDS = 1800
FEW_ROWS = 10  # A turn adds no more than this.


class StoryCache:
    def __init__(self, database: Database, embedder: str, budget_bytes: int) -> None:
        self._database, self._embedder, self._budget = database, embedder, budget_bytes
        self._cached: OrderedDict[StoryKey, tuple[StoryIndex, float]] = OrderedDict()
        self._loading: WeakValueDictionary[StoryKey, asyncio.Lock] = WeakValueDictionary()
        self.nbytes = 0

    async def current(self, key: StoryKey) -> StoryIndex:
        async with self._loading.setdefault(key, asyncio.Lock()):
            story = self._cached[key][0] if key in self._cached else StoryIndex()
            async with self._database.connection() as db:
                changes = await search_repository.changes_since(
                    db, key, self._embedder, story.version, story.purged
                )
            if changes is None:
                self.drop(key)
                return StoryIndex()
            if changes.version != story.version:
                known = story if changes.purged == story.purged else StoryIndex()
                add = partial(known.plus, changes)
                story = await (compute(known, add) if len(changes) <= FEW_ROWS else asyncio.to_thread(add))
            self._keep(key, story)
            return story

    def drop(self, key: StoryKey) -> None:
        if key in self._cached:
            self.nbytes -= self._cached.pop(key)[0].nbytes

    def drop_user(self, user_id: UUID) -> None:
        for key in [key for key in self._cached if key.user_id == user_id]:
            self.drop(key)

    async def drop_idle(self) -> None:
        """Drops unused stories. Only one replica gets a purge or an erasure, so the others rely on this."""
        for key in [key for key, (_, used) in self._cached.items() if used < time.monotonic() - IDLE_SECONDS]:
            self.drop(key)

    def _keep(self, key: StoryKey, story: StoryIndex) -> None:
        self.drop(key)
        self._cached[key] = story, time.monotonic()
        self.nbytes += story.nbytes
        while self.nbytes > self._budget and len(self._cached) > 1:
            self.drop(next(iter(self._cached)))
