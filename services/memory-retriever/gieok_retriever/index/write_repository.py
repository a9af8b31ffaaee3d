"""Changes the index. Every write but those on leases runs under the story's lock."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

import asyncpg
from pgvector import HalfVector

from gieok_contracts.events import MemoryRevised, StoryMessage
from gieok_contracts.memory import Revision
from gieok_contracts.numbers import Numbers
from gieok_retriever.index.analysis import Analysis, searchable_text
from gieok_retriever.index.story import StoryKey
from gieok_runtime.database import Connection

STORY = "user_id = $1 AND story_id = $2"
PURGED = f"coalesce((SELECT numbers FROM purges WHERE {STORY}), '{{}}')"


@dataclass
class LockedStory:
    """Holds a story's row while its transaction has the lock. `save` writes it back."""

    key: StoryKey
    version: int
    embedder: str
    stored: Numbers
    waiting: Numbers


def _locked(key: StoryKey, row: asyncpg.Record) -> LockedStory:
    return LockedStory(
        key, row["version"], row["embedder"], Numbers.read(row["stored"]), Numbers.read(row["waiting"])
    )


async def lock_or_create(db: Connection, key: StoryKey, embedder: str) -> LockedStory:
    rows = await db.fetch(
        """
        INSERT INTO stories (user_id, story_id, embedder) VALUES ($1, $2, $3)
        ON CONFLICT (user_id, story_id) DO UPDATE SET version = stories.version + 1 RETURNING *
        """,
        *key,
        embedder,
    )
    return _locked(key, rows[0])


async def lock_and_release(db: Connection, key: StoryKey) -> LockedStory | None:
    """Locks the story, and ends its lease when the transaction commits."""
    query = f"UPDATE stories SET version = version + 1, leased_until = '-infinity' WHERE {STORY} RETURNING *"
    row = await db.fetchrow(query, *key)
    return None if row is None else _locked(key, row)


async def save(db: Connection, state: LockedStory) -> None:
    await db.execute(
        "UPDATE stories SET stored = $3, waiting = $4, backlog = $5,"
        f" reindexing = reindexing AND $5 > 0 WHERE {STORY}",
        *state.key,
        state.stored.ranges,
        state.waiting.ranges,
        len(state.waiting),
    )


async def add_messages(
    db: Connection, state: LockedStory, messages: Sequence[tuple[StoryMessage, Analysis]]
) -> None:
    story = (*state.key, state.version)
    await db.executemany(
        "INSERT INTO messages"
        " (user_id, story_id, version, at, number, position, by_user, text, traits, terms, passages)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
        [
            (*story, each.at, each.number, each.position, each.role == "user", _text(each.text), *analysis)
            for each, analysis in messages
        ],
    )


async def set_analyses(db: Connection, state: LockedStory, analyses: Mapping[int, Analysis]) -> None:
    await db.executemany(
        "UPDATE messages SET version = $3, traits = $5, terms = $6, passages = $7"
        f" WHERE {STORY} AND number = $4",
        [(*state.key, state.version, number, *analysis) for number, analysis in analyses.items()],
    )


async def known(db: Connection, key: StoryKey) -> Numbers:
    """Returns the numbers that are stored or purged."""
    query = f"SELECT stored + {PURGED} FROM stories WHERE {STORY}"
    return Numbers.read(await db.fetchval(query, *key) or ())


async def edition_of(db: Connection, key: StoryKey, batch: int) -> int | None:
    edition: int | None = await db.fetchval(
        f"SELECT edition FROM batches WHERE {STORY} AND batch = $3", *key, batch
    )
    return edition


async def replace_batch(
    db: Connection, state: LockedStory, event: MemoryRevised, tags: bytes, terms: dict[UUID, bytes]
) -> None:
    batch = (*state.key, event.batch)
    await db.execute(f"DELETE FROM batches WHERE {STORY} AND batch = $3", *batch)
    await db.execute(
        "INSERT INTO batches (user_id, story_id, batch, version, edition, sources, tags)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)",
        *batch,
        state.version,
        event.edition,
        event.sources.ranges,
        tags,
    )
    await db.executemany(
        "INSERT INTO revisions (user_id, story_id, batch, id, sources, terms, outline, text)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
        [
            (
                *batch,
                each.id,
                each.sources.ranges,
                terms[each.id],
                _outline(each),
                _text(searchable_text(each)) or None,
            )
            for each in event.revisions
        ],
    )


def _outline(revision: Revision) -> str:
    without_text = revision.model_copy(update={"text": revision.text and "…", "matters_when": None})
    return without_text.model_dump_json(exclude_defaults=True)


def _text(text: str) -> str:
    return text.replace("\0", " ")  # PostgreSQL cannot store a NUL character.


async def purge(db: Connection, key: StoryKey, numbers: Numbers) -> None:
    for table, touched in (
        ("messages", "number <@"),
        ("vectors", "number <@"),
        ("batches", "sources &&"),
        ("revisions", "sources &&"),
    ):
        await db.execute(
            f"DELETE FROM {table} WHERE {STORY} AND {touched} $3::int4multirange", *key, numbers.ranges
        )


async def start_reindexing(db: Connection, embedder: str) -> int:
    """Queues some stories of other embedders for this one, and returns how many."""
    rows = await db.fetch(
        """
        UPDATE stories SET embedder = $1, waiting = stored, reindexing = stored <> '{}',
            leased_until = '-infinity',
            backlog = (SELECT coalesce(sum(upper(span) - lower(span)), 0) FROM unnest(stored) AS span)
        WHERE (user_id, story_id) IN (
            SELECT user_id, story_id FROM stories WHERE embedder <> $1 LIMIT 1000 FOR UPDATE SKIP LOCKED
        ) RETURNING true
        """,
        embedder,
    )
    return len(rows)


async def lease(
    db: Connection, embedder: str, seconds: float, throttled_users: Collection[UUID]
) -> tuple[StoryKey, Numbers] | None:
    """Leases the story with the least left to embed, so that a live chat never waits for an import."""
    row = await db.fetchrow(
        """
        UPDATE stories SET leased_until = now() + make_interval(secs => $2) WHERE (user_id, story_id) = (
            SELECT user_id, story_id FROM stories WHERE backlog > 0 AND embedder = $1 AND leased_until < now()
                AND user_id <> ALL ($3)
            ORDER BY reindexing, backlog LIMIT 1 FOR UPDATE SKIP LOCKED
        ) RETURNING user_id, story_id, waiting
        """,
        embedder,
        seconds,
        throttled_users,
    )
    return None if row is None else (StoryKey(row["user_id"], row["story_id"]), Numbers.read(row["waiting"]))


async def postpone(db: Connection, key: StoryKey, seconds: float) -> None:
    await db.execute(
        f"UPDATE stories SET leased_until = now() + make_interval(secs => $3) WHERE {STORY}",
        *key,
        seconds,
    )


async def texts_of(
    db: Connection, key: StoryKey, embedder: str, numbers: Collection[int]
) -> list[asyncpg.Record]:
    """Returns the texts of these messages, and of these batches' revisions that lack a vector.

    A message's row has no `id`.
    """
    return await db.fetch(
        f"""
        SELECT number, NULL AS id, text, int4multirange(int4range(number, number + 1)) AS sources, passages
        FROM messages WHERE {STORY} AND number = ANY ($3)
        UNION ALL
        SELECT batch, id, text, sources, NULL FROM revisions
        WHERE {STORY} AND batch = ANY ($3) AND text IS NOT NULL AND embedder IS DISTINCT FROM $4
        ORDER BY number
        """,
        *key,
        numbers,
        embedder,
    )


async def set_message_vectors(
    db: Connection, state: LockedStory, vectors: Sequence[tuple[int, int, HalfVector, bytes]]
) -> None:
    """Each vector comes after its message's number and its passage's index, and before its tokens."""
    await db.executemany(
        """
        INSERT INTO vectors (user_id, story_id, version, embedder, number, passage, embedding, tokens)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (user_id, story_id, number, passage) DO UPDATE
        SET version = $3, embedder = $4, embedding = excluded.embedding, tokens = $8
        """,
        [(*state.key, state.version, state.embedder, *each) for each in vectors],
    )


async def set_revision_vectors(
    db: Connection, state: LockedStory, vectors: Sequence[tuple[int, UUID, str, HalfVector | None]]
) -> None:
    """Stores each vector only if the revision still has the text that was embedded."""
    await db.executemany(
        "UPDATE revisions SET embedder = $3, embedding = $7"
        f" WHERE {STORY} AND batch = $4 AND id = $5 AND text = $6",
        [(*state.key, state.embedder, *each) for each in vectors],
    )
