"""Reads and writes stories, their timelines and their batches."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

import asyncpg

from gieok_contracts.liveness import Liveness, LivenessQuery
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.story.timeline import Timeline
from gieok_runtime.database import Connection
from gieok_runtime.problems import NotFound


@dataclass
class Counters:
    next_number: int
    next_position: int
    retractions: int


@dataclass(frozen=True)
class Batch:
    """A batch is a window of messages, or an edit by hand, which has no messages."""

    number: int
    first_number: int
    """This is the number of the window that it repairs, however many repairs ago, or else its own."""
    messages: Numbers
    position: int
    at: datetime
    paid_repairs: int = 0
    """The paid model that wrote it may still repair it this often for nothing."""
    queued: bool = False
    """It is an edit that went as an event, and so is never given up."""
    retelling: bool = False
    """It writes only the detail of another window again."""


def timeline_of(row: asyncpg.Record) -> Timeline:
    live, waiting = Numbers.read(row["live"]), Numbers.read(row["open"])
    return Timeline(
        row["user_id"], row["story_id"], row["id"], live, waiting, tuple(row["inherits"]), row["version"]
    )


async def add_story(db: Connection, user_id: UUID, story_id: UUID) -> None:
    await db.execute("INSERT INTO stories (user_id, id) VALUES ($1, $2)", user_id, story_id)


async def lock(db: Connection, user_id: UUID, story_id: UUID) -> bool:
    query = "SELECT true FROM stories WHERE user_id = $1 AND id = $2 FOR NO KEY UPDATE"
    return bool(await db.fetchval(query, user_id, story_id))


async def lock_story_of(db: Connection, user_id: UUID, conversation_id: UUID) -> Counters:
    row = await db.fetchrow(
        """
        SELECT next_number, next_position, retractions FROM stories
        WHERE user_id = $1 AND id = (SELECT story_id FROM conversations WHERE user_id = $1 AND id = $2)
        FOR NO KEY UPDATE
        """,
        user_id,
        conversation_id,
    )
    if row is None:
        raise NotFound("conversation")
    return Counters(*row)


async def timeline_of_conversation(db: Connection, user_id: UUID, conversation_id: UUID) -> Timeline:
    row = await db.fetchrow(
        """
        SELECT * FROM timelines
        WHERE user_id = $1 AND id = (SELECT timeline_id FROM conversations WHERE user_id = $1 AND id = $2)
        """,
        user_id,
        conversation_id,
    )
    if row is None:
        raise NotFound("conversation")
    return timeline_of(row)


async def save_counters(db: Connection, user_id: UUID, story_id: UUID, counters: Counters) -> None:
    await db.execute(
        "UPDATE stories SET (next_number, next_position, retractions) = ($3, $4, $5)"
        " WHERE user_id = $1 AND id = $2",
        user_id,
        story_id,
        counters.next_number,
        counters.next_position,
        counters.retractions,
    )


async def save_timeline(db: Connection, timeline: Timeline) -> None:
    await db.execute(
        """
        INSERT INTO timelines (user_id, id, story_id, live, open, inherits, version)
        VALUES ($1, $2, $3, $4, $5, $6, $7)
        ON CONFLICT (user_id, id) DO UPDATE SET live = $4, open = $5, inherits = $6, version = $7
        """,
        timeline.user_id,
        timeline.id,
        timeline.story_id,
        timeline.live.ranges,
        timeline.open.ranges,
        timeline.inherits,
        timeline.version,
    )


async def heirs(db: Connection, timeline: Timeline, conversation_id: UUID | None) -> list[Timeline]:
    """Returns the story's other timelines that inherit this conversation or, without one, any."""
    rows = await db.fetch(
        """
        SELECT * FROM timelines WHERE user_id = $1 AND story_id = $2 AND id <> $3
            AND inherits <> '{}' AND ($4::uuid IS NULL OR $4 = ANY (inherits))
        """,
        timeline.user_id,
        timeline.story_id,
        timeline.id,
        conversation_id,
    )
    return [timeline_of(row) for row in rows]


async def delete_timeline(db: Connection, timeline: Timeline) -> None:
    """Deletes a timeline, and its story if that has no other."""
    await db.execute("DELETE FROM timelines WHERE user_id = $1 AND id = $2", timeline.user_id, timeline.id)
    await db.execute(
        """
        DELETE FROM stories WHERE user_id = $1 AND id = $2
            AND NOT EXISTS (SELECT FROM timelines WHERE user_id = $1 AND story_id = $2)
        """,
        timeline.user_id,
        timeline.story_id,
    )


async def live_anywhere(db: Connection, user_id: UUID, story_id: UUID) -> Numbers:
    query = "SELECT range_agg(live) FROM timelines WHERE user_id = $1 AND story_id = $2"
    return Numbers.read(await db.fetchval(query, user_id, story_id) or ())


async def add_batches(db: Connection, timeline: Timeline, batches: Sequence[Batch], growth: float) -> None:
    story = timeline.user_id, timeline.story_id, growth
    await db.executemany(
        """
        INSERT INTO batches (
            user_id, story_id, growth, number, first_number, messages, position, at, paid_repairs, queued,
            retelling
        )
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
        """,
        [
            (
                *story,
                each.number,
                each.first_number,
                each.messages.ranges,
                each.position,
                each.at,
                each.paid_repairs,
                each.queued,
                each.retelling,
            )
            for each in batches
        ],
    )


async def mark_paid(db: Connection, user_id: UUID, story_id: UUID, window: int, repairs: int) -> bool:
    """Returns False if the window has left the story."""
    query = """
        UPDATE batches SET paid_repairs = $4 WHERE (user_id, story_id, number) = ($1, $2, $3) RETURNING true
    """
    return bool(await db.fetchval(query, user_id, story_id, window, repairs))


async def liveness(db: Connection, query: LivenessQuery) -> Liveness:
    row = await db.fetchrow(
        """
        SELECT retractions, (
            SELECT range_agg(live) FROM (
                SELECT live FROM timelines WHERE user_id = $1 AND story_id = $2
                    AND ($3::int IS NULL OR $3 <@ live)
                ORDER BY id = $4 DESC, id LIMIT CASE WHEN $3 IS NOT NULL THEN 1 END
            ) holders
        ) AS live
        FROM stories WHERE user_id = $1 AND id = $2
        """,
        query.user_id,
        query.story_id,
        query.window,
        query.timeline_id,
    )
    if row is None:
        return Liveness(live=NOTHING, retractions=0)
    return Liveness(live=Numbers.read(row["live"] or ()), retractions=row["retractions"])


async def windows_over(db: Connection, timeline: Timeline, numbers: Numbers) -> list[Batch]:
    """Returns the timeline's windows that hold one of these numbers or borrowed from one, in story order.

    A window and its retelling come together.
    """
    rows = await db.fetch(
        """
        WITH windows AS (
            SELECT * FROM batches
            WHERE user_id = $1 AND story_id = $2 AND NOT isempty(messages) AND number <@ $4::int4multirange
        )
        SELECT number, first_number, messages, position, at, paid_repairs, retelling FROM windows
        WHERE first_number = ANY (ARRAY(
            SELECT first_number FROM windows WHERE messages && $3::int4multirange OR number IN (
                SELECT batch FROM revisions WHERE user_id = $1 AND story_id = $2 AND sources && $3
                    AND key NOT LIKE ALL ('{episode:%,arc:%}')
            )
        ))
        ORDER BY position
        """,
        timeline.user_id,
        timeline.story_id,
        numbers.ranges,
        timeline.live.ranges,
    )
    return [Batch(**{**row, "messages": Numbers.read(row["messages"])}) for row in rows]


async def waiting_before(db: Connection, timeline: Timeline, position: int) -> int | None:
    """Returns the last window before a position that has no summary yet."""
    number: int | None = await db.fetchval(
        """
        SELECT number FROM batches
        WHERE user_id = $1 AND story_id = $2 AND stamp IS NULL AND NOT isempty(messages)
            AND number <@ $3::int4multirange AND position < $4
        ORDER BY position DESC LIMIT 1
        """,
        timeline.user_id,
        timeline.story_id,
        timeline.live.ranges,
        position,
    )
    return number


async def reserved_edits(db: Connection, timeline: Timeline) -> Numbers:
    query = """
        SELECT number FROM batches
        WHERE user_id = $1 AND story_id = $2 AND stamp IS NULL AND isempty(messages) AND NOT queued
    """
    return Numbers.of(row["number"] for row in await db.fetch(query, timeline.user_id, timeline.story_id))


async def unanswered_edits(db: Connection, age: timedelta) -> list[asyncpg.Record]:
    return await db.fetch(
        """
        SELECT user_id, story_id, number FROM batches
        WHERE edition IS NULL AND isempty(messages) AND NOT queued AND at < now() - $1::interval LIMIT 100
        """,
        age,
    )


async def withdraw_everywhere(db: Connection, user_id: UUID, story_id: UUID, numbers: Numbers) -> None:
    await db.execute(
        "UPDATE timelines SET live = live - $3, version = version + 1 WHERE user_id = $1 AND story_id = $2",
        user_id,
        story_id,
        numbers.ranges,
    )


async def live_sets(db: Connection, user_id: UUID, story_id: UUID) -> dict[UUID, Numbers]:
    """Returns the live set of each timeline of the story, by the timeline's id."""
    query = "SELECT id, live FROM timelines WHERE user_id = $1 AND story_id = $2"
    return {row["id"]: Numbers.read(row["live"]) for row in await db.fetch(query, user_id, story_id)}


async def withdraw_from(db: Connection, user_id: UUID, timeline_id: UUID, numbers: Numbers) -> None:
    query = "UPDATE timelines SET live = live - $3, version = version + 1 WHERE user_id = $1 AND id = $2"
    await db.execute(query, user_id, timeline_id, numbers.ranges)


async def delete_derived(db: Connection, user_id: UUID, story_id: UUID, purged: Numbers) -> None:
    await db.execute(
        """
        WITH gone AS (DELETE FROM batches WHERE user_id = $1 AND story_id = $2
            AND number <@ $3::int4multirange)
        DELETE FROM revisions WHERE user_id = $1 AND story_id = $2 AND sources && $3
        """,
        user_id,
        story_id,
        purged.ranges,
    )
