"""Embeds the messages and revisions that have no vector yet, a few texts of one story at a time."""

import asyncio
from collections.abc import Sequence
from itertools import accumulate, compress, islice
from typing import Any, NamedTuple

from cachetools import TTLCache
from pgvector import HalfVector

from gieok_contracts.liveness import LivenessQuery
from gieok_contracts.numbers import Numbers
from gieok_retriever.embedders.interface import Embedder, EmbedderFailed
from gieok_retriever.embedders.metering import Meter
from gieok_retriever.embedding import Embedding
from gieok_retriever.index import write_repository as repository
from gieok_retriever.index.analysis import Analysis, analyze, searchable, texts_to_embed
from gieok_retriever.index.pacing import Pacing
from gieok_retriever.index.story import StoryKey
from gieok_retriever.index.vectors import pack_tokens
from gieok_retriever.language.terms import digest
from gieok_runtime.database import Database
from gieok_runtime.events.broker import Broker
from gieok_runtime.model_calls import CallLog, CheckedCallLog, Outdated

NUMBERS_PER_STEP = 48
LOCAL_CHARACTERS_PER_STEP = 4_000
"""The local encoder takes about a second for these. A step ends with the text that crosses the limit."""
LEASE_SECONDS = 15  # If a step takes longer, another worker may repeat it, which does no harm.
RETRY_SECONDS = 5
CACHED_QUERIES, QUERY_CACHE_SECONDS = 2_000, 300


class PackedEmbedding(NamedTuple):
    """Holds an embedding in the form in which it is stored."""

    vector: HalfVector
    tokens: bytes


class _Text(NamedTuple):
    """Holds one passage of a message, or the whole of a revision."""

    row: Any
    passage: int
    text: str


class Indexer:
    def __init__(
        self, database: Database, broker: Broker, embedder: Embedder, meter: Meter, pacing: Pacing
    ) -> None:
        self._pacing = pacing
        self._database, self._broker, self._embedder, self._meter = database, broker, embedder, meter
        self._queries: TTLCache[tuple[StoryKey, bytes], PackedEmbedding] = TTLCache(
            CACHED_QUERIES, QUERY_CACHE_SECONDS
        )
        self.error: str | None = None

    def cache_query(self, key: StoryKey, query: str, embedding: Embedding) -> None:
        """Keeps a query's embedding, because the same text is about to be indexed as a message."""
        if self._embedder.symmetric:
            self._queries[key, digest(query)] = _pack(query, embedding)

    async def start_reindexing(self) -> bool:
        async with self._database.connection() as db:
            return bool(await repository.start_reindexing(db, self._embedder.name))

    async def step(self) -> bool:
        """Embeds some texts of one story. Returns False if no story has any waiting."""
        self._queries.expire()
        async with self._database.connection() as db:
            leased = await repository.lease(
                db, self._embedder.name, LEASE_SECONDS, self._pacing.throttled_users()
            )
        if leased is None:
            return False
        key, waiting = leased
        try:
            await self._index(key, list(islice(waiting, NUMBERS_PER_STEP)))
        except Outdated:
            async with self._database.connection() as db:
                await repository.postpone(db, key, 0)
            return True
        except Exception as error:
            if isinstance(error, EmbedderFailed):
                self.error = error.detail
            async with self._database.connection() as db:
                await repository.postpone(db, key, RETRY_SECONDS)
            raise
        self.error = None
        return True

    async def _index(self, key: StoryKey, numbers: list[int]) -> None:
        name = self._embedder.name
        async with self._database.connection() as db:
            rows = await repository.texts_of(db, key, name, numbers)
        if self._embedder.local:
            last = _last_of_step(rows, numbers[-1])
            numbers = [number for number in numbers if number <= last]
            rows = [row for row in rows if row["number"] <= last]
        with self._pacing.charging(key.user_id):
            analyses, texts = await asyncio.to_thread(_texts_of, rows)
            packed = await self._embed(key, texts) if self._embedder.local else None
        if packed is None:
            packed = await self._embed_live(key, texts)
        async with self._database.transaction() as db:
            state = await repository.lock_and_release(db, key)
            # The story was erased, or now belongs to another embedder.
            if state is None or state.embedder != name:
                return
            passages, revisions = [], []
            for (row, passage, _), each in zip(texts, packed, strict=True):
                if row["id"]:
                    revisions.append((row["number"], row["id"], row["text"], each.vector if each else None))
                elif each and row["number"] in state.waiting:
                    passages.append((row["number"], passage, *each))
            if analyses:
                await repository.set_analyses(db, state, analyses)
            if passages:
                await repository.set_message_vectors(db, state, passages)
            done = {row["number"] for row in rows if not row["id"]}
            if batches := set(numbers) - done:
                await repository.set_revision_vectors(db, state, revisions)
                # A batch may have got a new edition meanwhile.
                done |= batches - {row["number"] for row in await repository.texts_of(db, key, name, batches)}
            state.waiting -= Numbers.of(done)
            await repository.save(db, state)

    async def _embed_live(self, key: StoryKey, texts: Sequence[_Text]) -> list[PackedEmbedding | None]:
        """Embeds only text that the gateway says is live, because the event of a purge may be late."""
        log = CheckedCallLog(self._database, self._broker, LivenessQuery(**key._asdict()))
        async with self._meter.recording(key.user_id, log) as calls:
            live = await calls.live()
            wanted = [Numbers.read(each.row["sources"]) <= live for each in texts]
            packed = iter(await self._embed(key, list(compress(texts, wanted)), calls))
        return [next(packed) if each else None for each in wanted]

    async def _embed(
        self, key: StoryKey, texts: Sequence[_Text], calls: CallLog | None = None
    ) -> list[PackedEmbedding | None]:
        passages = {each.text for each in texts if not each.row["id"]}
        known = {text: each for text in passages if (each := self._queries.pop((key, digest(text)), None))}
        if rest := list(dict.fromkeys(each.text for each in texts if each.text not in known)):
            pairs = zip(rest, await self._embedder.documents(rest, calls), strict=True)
            known |= await asyncio.to_thread(
                lambda: {text: _pack(text, each, tokens=text in passages) for text, each in pairs if each}
            )
        return [known.get(each.text) for each in texts]


def _texts_of(rows: Sequence[Any]) -> tuple[dict[int, Analysis], list[_Text]]:
    """Returns the analyses of the messages that had no passages yet, and all that is to be embedded."""
    analyses, texts = {}, []
    for row in rows:
        if row["id"]:
            texts.append(_Text(row, 0, searchable(row["text"])))
            continue
        if (passages := row["passages"]) is None:
            analyses[row["number"]] = analysis = analyze(row["text"])
            passages = analysis.passages
        texts += [_Text(row, *each) for each in enumerate(texts_to_embed(row["text"], passages))]
    return analyses, texts


def _last_of_step(rows: Sequence[Any], last: int) -> int:
    sizes = zip(rows, accumulate(len(row["text"]) for row in rows), strict=True)
    return next((row["number"] for row, size in sizes if size >= LOCAL_CHARACTERS_PER_STEP), last)


def _pack(text: str, embedding: Embedding, *, tokens: bool = True) -> PackedEmbedding:
    return PackedEmbedding(
        HalfVector(embedding.vector), pack_tokens(text, embedding.tokens) if tokens else b""
    )
