"""Wires the service: its cache, indexer, event handlers and routes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar
from pgvector.asyncpg import register_vector

from gieok_contracts.base import Service
from gieok_contracts.events import (
    HistoryPosted,
    MemoryRevised,
    MessagePosted,
    MessagesPurged,
    TimelineForked,
    UserErased,
)
from gieok_retriever.embedders.metering import Meter
from gieok_retriever.embedders.routes import check_route
from gieok_retriever.embedders.specs import open_embedder
from gieok_retriever.index.cache import StoryCache
from gieok_retriever.index.handlers import EventHandlers, key_of
from gieok_retriever.index.indexer import Indexer
from gieok_retriever.index.pacing import Pacing
from gieok_retriever.index.reader import IndexReader
from gieok_retriever.language.terms import forget_old_terms, kiwi
from gieok_retriever.recall import Recall
from gieok_retriever.routes import ROUTES
from gieok_retriever.settings import Settings
from gieok_runtime import metrics
from gieok_runtime.erasure import Erasure
from gieok_runtime.service import Runtime


def create_app(settings: Settings) -> Litestar:
    runtime = Runtime(Service.RETRIEVER, settings)
    database, embedder = runtime.database, open_embedder(settings.embedder, settings)
    kiwi()  # Load the Korean analyzer now, because that takes longer than a recall may.
    stories = StoryCache(database, embedder.name, settings.recall_cache_megabytes << 20)
    reader = IndexReader(database, embedder.name)
    meter = Meter(database, settings.unpaid_tokens_per_day if settings.rate_limit else None)
    pacing = Pacing(enabled=settings.rate_limit)
    indexer, erasure = Indexer(database, runtime.broker, embedder, meter, pacing), Erasure(database)

    runtime.repeat(stories.drop_idle, seconds=60)
    runtime.repeat(forget_old_terms, seconds=60)
    runtime.repeat(indexer.start_reindexing, seconds=60)
    workers = [runtime.repeat(indexer.step, seconds=1) for _ in range(embedder.at_once)]

    def wake_workers() -> None:
        for worker in workers:
            worker.wake()

    handlers = EventHandlers(database, embedder.name, pacing, wake_workers)

    async def purge(event: MessagesPurged) -> None:
        await handlers.purge(event)
        stories.drop(key_of(event))

    async def erase(event: UserErased) -> None:
        await erasure.erase(event)
        stories.drop_user(event.user_id)

    async def fork(_event: TimelineForked) -> None:
        """A fork shares its story's index, so there is nothing to copy."""

    @asynccontextmanager
    async def serving() -> AsyncIterator[None]:
        await database.add_codec(register_vector)
        yield
        await embedder.close()

    async def measure() -> None:
        metrics.INDEX_BACKLOG.set((await reader.totals())["vectors_waiting"])

    runtime.add_resource(serving)
    runtime.measure(measure)
    runtime.inbox.consume(MessagePosted, erasure.guard(handlers.add_messages))
    runtime.inbox.consume(HistoryPosted, erasure.guard(handlers.add_history), at_once=1)
    runtime.inbox.consume(MemoryRevised, erasure.guard(handlers.add_batch))
    runtime.inbox.consume(MessagesPurged, erasure.guard(purge))
    runtime.inbox.consume(TimelineForked, fork)
    runtime.inbox.consume(UserErased, erase)
    recall = Recall(database, reader, stories, embedder, indexer, meter, settings.embedder_query_seconds)
    return runtime.internal_app(
        [*ROUTES, check_route(embedder)],
        database=database,
        reader=reader,
        indexer=indexer,
        pacing=pacing,
        recall=recall,
    )
