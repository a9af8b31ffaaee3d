"""Stores what incoming events bring. Keywords can find it at once, and the indexer adds the vectors."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from gieok_contracts.events import HistoryPosted, MemoryRevised, MessagePosted, MessagesPurged, StoryEvent
from gieok_contracts.numbers import Numbers
from gieok_retriever.index import write_repository as repository
from gieok_retriever.index.analysis import analyze, searchable_text
from gieok_retriever.index.pacing import Pacing
from gieok_retriever.index.story import StoryKey
from gieok_retriever.language.terms import index_terms
from gieok_runtime.database import Database
from gieok_runtime.events.repository import scrub_events
from gieok_runtime.repository import purged_from

# Analysis takes no thread from recall, and a chat's events do not wait behind an import's.
_live_thread, _history_thread = ThreadPoolExecutor(1, "analysis"), ThreadPoolExecutor(1, "history")


async def _in_background[T](event: StoryEvent, work: Callable[[], T]) -> T:
    thread = _history_thread if isinstance(event, HistoryPosted) else _live_thread
    return await asyncio.get_running_loop().run_in_executor(thread, work)


def key_of(event: StoryEvent) -> StoryKey:
    return StoryKey(event.user_id, event.story_id)


class EventHandlers:
    def __init__(
        self, database: Database, embedder: str, pacing: Pacing, wake_indexer: Callable[[], None]
    ) -> None:
        self._pacing = pacing
        self._database, self._embedder, self._wake_indexer = database, embedder, wake_indexer

    async def add_messages(self, event: MessagePosted) -> None:
        analyzed = await _in_background(
            event, lambda: {each.number: (each, analyze(each.text)) for each in event.messages}
        )
        async with self._database.transaction() as db:
            state = await repository.lock_or_create(db, key_of(event), self._embedder)
            new = event.quoted - state.stored - await purged_from(db, *state.key)
            await repository.add_messages(db, state, [analyzed[number] for number in new])
            state.stored |= new
            state.waiting |= new
            await repository.save(db, state)
        self._wake_indexer()

    async def add_history(self, event: HistoryPosted) -> None:
        """Stores imported messages.

        A long backlog falls overdue and comes twice, so known ones are skipped.
        """
        async with self._database.connection() as db:
            known = await repository.known(db, key_of(event))
        if not event.quoted <= known:
            await self._pacing.rest(event.user_id)
            with self._pacing.charging(event.user_id):
                await self.add_messages(event)

    async def add_batch(self, event: MemoryRevised) -> None:
        tags, terms = await _in_background(
            event,
            lambda: (
                index_terms("\n".join(event.tags)),
                {each.id: index_terms(searchable_text(each)) for each in event.revisions},
            ),
        )
        async with self._database.transaction() as db:
            state = await repository.lock_or_create(db, key_of(event), self._embedder)
            held = await repository.edition_of(db, state.key, event.batch)
            purged = await purged_from(db, *state.key)
            batch = Numbers.of([event.batch]) - purged
            if (held is None or held < event.edition) and (rest := event.without(purged)):
                await repository.replace_batch(db, state, rest, tags, terms)
                if any(revision.text for revision in rest.revisions):
                    state.waiting |= batch
            # It counts as stored even if a purge left nothing, so that nobody waits for it.
            state.stored |= batch
            await repository.save(db, state)
        self._wake_indexer()

    async def purge(self, event: MessagesPurged) -> None:
        async with self._database.transaction() as db:
            state = await repository.lock_or_create(db, key_of(event), self._embedder)
            await repository.purge(db, state.key, event.numbers)
            await scrub_events(db, *state.key, event.numbers)
            state.stored -= event.numbers
            state.waiting -= event.numbers
            await repository.save(db, state)
