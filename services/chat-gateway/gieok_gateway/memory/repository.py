"""Reads and writes the gateway's copy of the revisions."""

from collections.abc import Sequence
from uuid import UUID

from gieok_contracts.events import MemoryRevised
from gieok_contracts.memory import Revision
from gieok_contracts.numbers import Numbers
from gieok_gateway.memory.state import StoredBatch
from gieok_gateway.story.columns import CLAIM_COLUMNS, claim_of
from gieok_gateway.story.timeline import Timeline
from gieok_runtime.database import Connection

STAMP = """
    WITH due AS (
        SELECT isempty(messages) AS by_hand FROM batches
        WHERE user_id = $1 AND story_id = $2 AND number = $3 AND coalesce(edition, -1) < $4
            AND ($8 OR queued OR NOT isempty(messages))
    ), story AS (
        UPDATE stories SET stamp = stamp + 1, retractions = retractions + by_hand::int
        FROM due WHERE user_id = $1 AND id = $2 RETURNING stamp
    ), older AS (
        DELETE FROM revisions USING due WHERE user_id = $1 AND story_id = $2 AND batch = $3
    )
    UPDATE batches SET edition = $4, affinity_change = $5, tags = $6, interim = $7, stamp = story.stamp
    FROM story
    WHERE user_id = $1 AND story_id = $2 AND number = $3 RETURNING true
"""
"""It records a batch's new edition and deletes the revisions of the last. $8 admits a reserved edit."""


async def stored_since(db: Connection, timeline: Timeline, stamp: int) -> list[StoredBatch]:
    rows = await db.fetch(
        f"""
        SELECT number, messages, position, at, affinity_change * growth, interim, retelling,
            ARRAY(SELECT body FROM revisions WHERE (user_id, story_id, batch) = ($1, $2, number)),
            {CLAIM_COLUMNS}
        FROM batches LEFT JOIN claims USING (user_id, story_id, number)
        WHERE user_id = $1 AND story_id = $2 AND stamp > $3 AND number <@ $4::int4multirange
        """,
        timeline.user_id,
        timeline.story_id,
        stamp,
        timeline.live.ranges,
    )
    return [
        StoredBatch(
            number,
            Numbers.read(messages),
            position,
            at,
            change,
            list(map(Revision.model_validate_json, bodies)),
            interim,
            retelling,
            claim_of(claim) if claim[0] else None,
        )
        for number, messages, position, at, change, interim, retelling, bodies, *claim in rows
    ]


async def store(db: Connection, batch: MemoryRevised) -> bool:
    """Stores a batch. Returns False if it was purged, is no newer than the stored one, or is reserved."""
    if newer := bool(await db.fetchval(STAMP, *_edition(batch), False)):
        await _add_revisions(db, [batch])
    return newer


async def store_reserved(db: Connection, batches: Sequence[MemoryRevised]) -> None:
    """Stores the edits that a request has reserved, in two round trips however many they are."""
    await db.executemany(STAMP, [(*_edition(batch), True) for batch in batches])
    await _add_revisions(db, batches)


async def _add_revisions(db: Connection, batches: Sequence[MemoryRevised]) -> None:
    await db.executemany(
        """
        INSERT INTO revisions (user_id, story_id, batch, id, key, sources, anchor, has_text, body)
        SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9
        WHERE EXISTS (SELECT FROM timelines WHERE user_id = $1 AND story_id = $2
            AND live @> $6::int4multirange)
        """,
        [(batch.user_id, batch.story_id, *_columns(each)) for batch in batches for each in batch.revisions],
    )


def _edition(batch: MemoryRevised) -> tuple[object, ...]:
    story = batch.user_id, batch.story_id
    return *story, batch.batch, batch.edition, batch.affinity_change, batch.tags, batch.interim


def _columns(each: Revision) -> tuple[object, ...]:
    body = each.model_dump_json(exclude_defaults=True)
    # Release 0.1.0 would purge an edit whose `anchor` column is set, once a repair finds other keys.
    return each.batch, each.id, each.key, each.sources.ranges, [], bool(each.text), body


async def visible_ids(db: Connection, timeline: Timeline, keys: Sequence[str]) -> set[UUID]:
    """Returns the ids of these keys' revisions that are visible in the timeline."""
    rows = await db.fetch(
        """
        SELECT id FROM revisions
        WHERE user_id = $1 AND story_id = $2 AND key = ANY ($3) AND sources <@ $4::int4multirange
        """,
        timeline.user_id,
        timeline.story_id,
        keys,
        timeline.live.ranges,
    )
    return {row["id"] for row in rows}


async def save_selection(
    db: Connection, timeline: Timeline, selection_id: UUID, revisions: Sequence[UUID]
) -> None:
    await db.execute(
        "INSERT INTO selections VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        timeline.user_id,
        timeline.story_id,
        selection_id,
        revisions,
    )


async def selection(db: Connection, timeline: Timeline, selection_id: UUID | None) -> list[UUID]:
    found = await db.fetchval(
        "SELECT revisions FROM selections WHERE user_id = $1 AND story_id = $2 AND id = $3",
        timeline.user_id,
        timeline.story_id,
        selection_id,
    )
    return found or []
