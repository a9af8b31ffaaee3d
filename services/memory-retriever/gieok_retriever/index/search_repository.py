"""Reads the index for a recall."""

from collections.abc import Sequence
from uuid import UUID

from pgvector import HalfVector

from gieok_contracts.numbers import NOTHING, Numbers
from gieok_retriever.arrays import Floats
from gieok_retriever.index.story import StoryChanges, StoryKey
from gieok_retriever.index.write_repository import PURGED
from gieok_runtime.database import Connection

# `version > 0` is what lets a query use the indexes by version.
SINCE = "user_id = $1 AND story_id = $2 AND version > 0 AND version > $3 AND version <= $4"


async def changes_since(
    db: Connection, key: StoryKey, embedder: str, since: int, purged: Numbers
) -> StoryChanges | None:
    """Returns the rows above the version `since`, or all rows if the tombstone is no longer `purged`.

    It needs no snapshot: a row that changes meanwhile takes a higher version, and comes with the next call.
    """
    story = await db.fetchrow(
        f"SELECT version, {PURGED} AS purged FROM stories WHERE user_id = $1 AND story_id = $2", *key
    )
    if story is None:
        return None
    version, tombstone = story["version"], Numbers.read(story["purged"])
    if version == since:
        return StoryChanges(version, tombstone, (), (), ())
    span = (*key, since if tombstone == purged else 0, version)
    messages = await db.fetch(
        "SELECT number, position, date_part('epoch', at), by_user, traits, terms, passages"
        f" FROM messages WHERE {SINCE}",
        *span,
    )
    vectors = await db.fetch(
        f"SELECT number, passage, halfvec_send(embedding) FROM vectors WHERE {SINCE} AND embedder = $5",
        *span,
        embedder,
    )
    batches = await db.fetch(
        f"""
        SELECT batch, sources, tags, coalesce(outlines, '{{}}'), coalesce(terms, '{{}}')
        FROM batches, LATERAL (
            SELECT array_agg(outline) AS outlines, array_agg(terms) AS terms FROM revisions
            WHERE user_id = $1 AND story_id = $2 AND revisions.batch = batches.batch
        ) AS own
        WHERE {SINCE}
        """,
        *span,
    )
    return StoryChanges(version, tombstone, messages, vectors, batches)


async def tokens_of(
    db: Connection, key: StoryKey, embedder: str, numbers: Sequence[int], passages: Sequence[int]
) -> list[bytes]:
    """Returns the packed token vectors of these passages of these messages. A passage may have none."""
    rows = await db.fetch(
        """
        SELECT (
            SELECT tokens FROM vectors WHERE user_id = $1 AND story_id = $2 AND embedder = $3
                AND number = wanted.number AND passage = wanted.passage
        ) FROM unnest($4::int[], $5::smallint[]) WITH ORDINALITY AS wanted (number, passage, place)
        ORDER BY place
        """,
        *key,
        embedder,
        numbers,
        passages,
    )
    return [row[0] or b"" for row in rows]


async def nearest_revisions(
    db: Connection, key: StoryKey, embedder: str, vector: Floats, hidden: Sequence[UUID], limit: int
) -> dict[UUID, float]:
    """Returns the cosines of the nearest revisions.

    The scan is exact, because an HNSW index over all stories would miss a small story's rows.
    """
    rows = await db.fetch(
        """
        SELECT id, embedding <#> $4::halfvec AS distance FROM revisions
        WHERE user_id = $1 AND story_id = $2 AND embedder = $3 AND vector_dims(embedding) = $7
            AND id NOT IN (SELECT unnest($5::uuid[]))
        ORDER BY distance LIMIT $6
        """,
        *key,
        embedder,
        HalfVector(vector),
        hidden,
        limit,
        len(vector),
    )
    return {row["id"]: -row["distance"] for row in rows}


async def indexed(db: Connection, key: StoryKey, embedder: str) -> Numbers:
    spans = await db.fetchval(
        "SELECT stored - waiting FROM stories WHERE user_id = $1 AND story_id = $2 AND embedder = $3",
        *key,
        embedder,
    )
    return Numbers.read(spans) if spans else NOTHING


async def totals(db: Connection, embedder: str) -> dict[str, int]:
    rows = await db.fetch(
        """
        SELECT count(*) AS stories, coalesce(sum(backlog), 0) AS vectors_waiting,
            count(*) FILTER (WHERE reindexing OR embedder <> $1) AS stories_to_reindex
        FROM stories
        """,
        embedder,
    )
    return dict(rows[0].items())
