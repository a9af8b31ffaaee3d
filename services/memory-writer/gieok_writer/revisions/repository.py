"""Reads and writes stories and their revisions."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from gieok_contracts.blocks import resolve
from gieok_contracts.events import MemoryRevised
from gieok_contracts.memory import Block, Revision, edited_windows
from gieok_contracts.numbers import Numbers
from gieok_runtime.database import Connection
from gieok_writer.revisions.view import TimelineView

# This condition takes the `arguments` of a `TimelineView`.
VISIBLE = "user_id = $1 AND story_id = $2 AND sources <@ $3::int4multirange AND batch <> $4"
REUSED = "('profile', 'speech', 'direction', 'promise', 'fact')"
"""A later window may use the key of such a block again."""
NOT_DELETED = f"""NOT EXISTS (
    SELECT FROM revisions deletion WHERE {VISIBLE} AND body ? 'by_hand' AND body ? 'retired'
        AND deletion.key = revisions.key AND deletion.position >= revisions.position
)"""
"""A key can tell what its block said, so a model is not shown one that the user has deleted."""


async def lock_or_create(db: Connection, user_id: UUID, story_id: UUID) -> Numbers:
    """Locks the story's row, and returns the sources of the batches that are stored."""
    ((done,),) = await db.fetch(
        """
        INSERT INTO stories (user_id, id) VALUES ($1, $2)
        ON CONFLICT (user_id, id) DO UPDATE SET done = stories.done RETURNING done
        """,
        user_id,
        story_id,
    )
    return Numbers.read(done)


async def replace_batch(db: Connection, batch: MemoryRevised, quotations: Iterable[UUID]) -> None:
    story, quoted = (batch.user_id, batch.story_id), set(quotations)
    await db.execute(
        """
        WITH marked AS (UPDATE stories SET done = done + $4 WHERE user_id = $1 AND id = $2)
        DELETE FROM revisions WHERE user_id = $1 AND story_id = $2 AND batch = $3
        """,
        *story,
        batch.batch,
        batch.sources.ranges,
    )
    await db.executemany(
        """
        INSERT INTO revisions (
            user_id, story_id, quotation, batch, id, key, kind, position, importance, sources, corrects, body
        )
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
        """,
        [(*story, each.id in quoted, *_columns(each)) for each in batch.revisions],
    )


def _columns(each: Revision) -> tuple[object, ...]:
    ranges = each.sources.ranges, edited_windows([each]).ranges
    body = each.model_dump(mode="json", exclude_defaults=True)
    return each.batch, each.id, each.key, each.kind, each.position, each.importance, *ranges, body


async def purge(db: Connection, user_id: UUID, story_id: UUID, numbers: Numbers) -> None:
    await db.execute(
        "DELETE FROM revisions WHERE user_id = $1 AND story_id = $2 AND sources && $3::int4multirange",
        user_id,
        story_id,
        numbers.ranges,
    )


async def blocks(db: Connection, view: TimelineView, keys: Sequence[str]) -> list[Block]:
    return await _resolved(db, view, "key = ANY ($5)", keys)


async def rollups(db: Connection, view: TimelineView) -> list[Block]:
    return await _resolved(db, view, "kind IN ('episode', 'arc')")


async def details_outside(db: Connection, view: TimelineView, covered: Numbers) -> list[Block]:
    """Returns every detail whose sources are not all within `covered`, and perhaps a few more."""
    outside = (
        f"SELECT key FROM revisions WHERE {VISIBLE} AND kind = 'detail' AND NOT sources <@ $5::int4multirange"
    )
    return await _resolved(db, view, f"key = ANY (ARRAY({outside}))", covered.ranges)


async def detail_before(db: Connection, view: TimelineView, position: int) -> list[str]:
    """Returns the key of the last detail before a position, or no key if that is made of quotations."""
    rows = await db.fetch(
        f"""
        SELECT key, quotation FROM revisions WHERE {VISIBLE} AND kind = 'detail' AND position < $5
        ORDER BY position DESC LIMIT 1
        """,
        *view.arguments,
        position,
    )
    return [row["key"] for row in rows if not row["quotation"]]


async def latest_texts(db: Connection, view: TimelineView, limit: int) -> dict[str, str]:
    """Returns the keys that a new window might use again, each with its latest text.

    Facts come last, and otherwise the important and the new come first.
    """
    rows = await db.fetch(
        f"""
        SELECT key, text FROM (
            SELECT DISTINCT ON (key) key, kind, importance, position, body->>'text' AS text FROM revisions
            WHERE {VISIBLE} AND kind IN {REUSED} AND NOT quotation AND body ? 'text' AND {NOT_DELETED}
            ORDER BY key, position DESC, batch DESC
        ) ORDER BY kind = 'fact', importance DESC, position DESC, key LIMIT $5
        """,
        *view.arguments,
        limit,
    )
    return {row["key"]: row["text"] for row in rows}


async def first_keys(db: Connection, view: TimelineView, before: int, limit: int) -> dict[str, int]:
    """Returns the story's oldest keys, each with the position at which it first had a text."""
    rows = await db.fetch(
        f"""
        SELECT key, min(position) FROM revisions
        WHERE {VISIBLE} AND kind IN {REUSED} AND NOT quotation AND position < $5 AND body ? 'text'
            AND {NOT_DELETED}
        GROUP BY key ORDER BY 2, 1 LIMIT $6
        """,
        *view.arguments,
        before,
        limit,
    )
    return {row["key"]: row["min"] for row in rows}


async def endings_after(db: Connection, view: TimelineView, position: int) -> list[Revision]:
    """Returns the later revisions that settle or retire a key to which no revision gives a text."""
    told = f"SELECT FROM revisions told WHERE {VISIBLE} AND told.key = revisions.key AND told.body ? 'text'"
    ending = f"kind IN {REUSED} AND position > $5 AND NOT body ? 'by_hand' AND NOT EXISTS ({told})"
    return await _visible(db, view, ending, position)


async def with_ids(db: Connection, view: TimelineView, ids: Sequence[UUID]) -> list[Revision]:
    return await _visible(db, view, "id = ANY ($5)", ids) if ids else []


async def of_batches(db: Connection, view: TimelineView, batches: Numbers) -> list[Revision]:
    return await _visible(db, view, "batch = ANY ($5)", list(batches)) if batches else []


async def quoted_keys(db: Connection, view: TimelineView, keys: Sequence[str]) -> set[str]:
    """Returns those of the keys that have a revision made of quotations."""
    query = f"SELECT key FROM revisions WHERE {VISIBLE} AND key = ANY ($5) AND quotation"
    return {row["key"] for row in await db.fetch(query, *view.arguments, keys)}


async def history(db: Connection, view: TimelineView, key: str) -> list[Revision]:
    return await _visible(db, view, "key = $5", key)


async def _resolved(db: Connection, view: TimelineView, condition: str, *arguments: object) -> list[Block]:
    return resolve(await _visible(db, view, condition, *arguments), view.live)


async def _visible(db: Connection, view: TimelineView, condition: str, *arguments: object) -> list[Revision]:
    rows = await db.fetch(
        f"SELECT body FROM revisions WHERE {VISIBLE} AND {condition}", *view.arguments, *arguments
    )
    return [Revision.model_validate(row["body"]) for row in rows]
