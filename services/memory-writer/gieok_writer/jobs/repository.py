"""Reads and writes the queue of windows. A worker leases a timeline, whose jobs run in story order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from uuid import UUID

from gieok_contracts.events import MemoryEdited, Summarize, TimelineForked
from gieok_contracts.jobs import Backlog
from gieok_contracts.numbers import Numbers
from gieok_runtime.database import Connection
from gieok_runtime.ids import new_id
from gieok_runtime.telemetry import current_trace

NEXT = "ORDER BY redo_at NULLS FIRST, position LIMIT 1"
THIS_JOB = "user_id = $1 AND story_id = $2 AND number = $3"


class Priority(IntEnum):
    LIVE = 0
    BULK = 1
    REDO = 2


@dataclass(frozen=True)
class Lease:
    """A lease lets one worker run the next job of a timeline."""

    user_id: UUID
    timeline_id: UUID
    id: UUID
    story_id: UUID
    priority: int
    edits: int
    live: Numbers


@dataclass(frozen=True)
class Job:
    """A job summarizes one window. Above edition 0 it is a redo, which replaces quotations."""

    window: Summarize
    edition: int
    failures: int
    refused: bool
    stale_hold_id: UUID | None
    trace: Mapping[str, str]

    @property
    def key(self) -> tuple[UUID, UUID, int]:
        return self.window.user_id, self.window.story_id, self.window.window


async def upsert_timeline(db: Connection, event: Summarize | TimelineForked | MemoryEdited) -> None:
    """Stores the event's live set, unless a newer one is stored already."""
    await db.execute(
        """
        INSERT INTO timelines (user_id, id, story_id, live, version) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (user_id, id) DO UPDATE SET live = $4, version = $5 WHERE timelines.version < $5
        """,
        event.user_id,
        event.timeline.id,
        event.story_id,
        event.timeline.live.ranges,
        event.timeline.version,
    )


async def count_edit(db: Connection, request: MemoryEdited) -> None:
    await upsert_timeline(db, request)
    query = "UPDATE timelines SET edits = edits + 1 WHERE user_id = $1 AND id = $2"
    await db.execute(query, request.user_id, request.timeline.id)


async def missed_an_edit(db: Connection, lease: Lease) -> bool:
    """True if the timeline's memory was edited by hand after the lease began."""
    query = "SELECT edits <> $3 FROM timelines WHERE user_id = $1 AND id = $2"
    return bool(await db.fetchval(query, lease.user_id, lease.timeline_id, lease.edits))


async def add(db: Connection, window: Summarize, after: int | None, wait_seconds: float) -> None:
    """Queues a window. If `after` is set, the job waits for that window, for `wait_seconds` at most."""
    await db.execute(
        """
        INSERT INTO jobs
            (user_id, story_id, number, timeline_id, position, after, quoted, bulk, trace, event, not_before)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, now() + make_interval(secs => $11))
        ON CONFLICT DO NOTHING
        """,
        window.user_id,
        window.story_id,
        window.window,
        window.timeline.id,
        window.messages[-1].position,
        after,
        window.quoted.ranges,
        window.bulk,
        current_trace(),
        window.model_dump_json(),
        wait_seconds if after else 0,
    )


async def stop_waiting_for(db: Connection, user_id: UUID, story_id: UUID, windows: Numbers) -> None:
    await db.execute(
        """
        UPDATE jobs SET after = NULL, not_before = now()
        WHERE user_id = $1 AND story_id = $2 AND after IS NOT NULL AND after <@ $3::int4multirange
        """,
        user_id,
        story_id,
        windows.ranges,
    )


async def schedule(db: Connection, user_id: UUID, story_id: UUID, timeline_id: UUID | None) -> None:
    """Sets the priority and due time of this timeline, and the story's waiting ones, by their next job."""
    await db.execute(
        f"""
        UPDATE timelines t SET (priority, due_at) = (
            SELECT CASE WHEN redo_at IS NOT NULL THEN {Priority.REDO}
                    WHEN bulk THEN {Priority.BULK} ELSE {Priority.LIVE} END,
                greatest(coalesce(redo_at, not_before), now())
            FROM jobs WHERE user_id = $1 AND timeline_id = t.id {NEXT}
        )
        WHERE user_id = $1 AND story_id = $2 AND lease IS NULL AND (id = $3 OR due_at IS NOT NULL)
        """,
        user_id,
        story_id,
        timeline_id,
    )


async def claim(
    db: Connection, lowest: Priority, seconds: float, skipped_users: Sequence[UUID]
) -> Lease | None:
    """Leases the most urgent timeline that is due, down to the priority `lowest`."""
    row = await db.fetchrow(
        """
        WITH next AS (
            SELECT user_id, id FROM timelines WHERE priority <= $1 AND due_at <= now()
                AND user_id <> ALL ($4)
            ORDER BY priority, due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
        )
        UPDATE timelines t SET lease = $2, due_at = now() + make_interval(secs => $3) FROM next
        WHERE (t.user_id, t.id) = (next.user_id, next.id)
        RETURNING t.user_id, t.id AS timeline_id, lease AS id, story_id, priority, edits, live
        """,
        lowest,
        new_id(),
        seconds,
        skipped_users,
    )
    return Lease(**{**row, "live": Numbers.read(row["live"])}) if row else None


async def renew(db: Connection, leases: Sequence[Lease], seconds: float) -> None:
    await db.executemany(
        """
        UPDATE timelines SET due_at = now() + make_interval(secs => $4)
        WHERE (user_id, id) IN (
            SELECT user_id, id FROM timelines WHERE user_id = $1 AND id = $2 AND lease = $3
            FOR NO KEY UPDATE SKIP LOCKED
        )
        """,
        [(lease.user_id, lease.timeline_id, lease.id, seconds) for lease in leases],
    )


async def release(db: Connection, lease: Lease) -> bool:
    """Ends a lease. Returns False if it had expired and another worker took the timeline."""
    query = "UPDATE timelines SET lease = NULL WHERE user_id = $1 AND id = $2 AND lease = $3 RETURNING true"
    return bool(await db.fetchval(query, lease.user_id, lease.timeline_id, lease.id))


async def next_job(db: Connection, lease: Lease, *, redo: bool) -> Job | None:
    """Returns the timeline's next job, or None if that is not due after all."""
    row = await db.fetchrow(
        f"""
        SELECT event, edition, failures, refused, hold_id, trace FROM (
            SELECT * FROM jobs WHERE user_id = $1 AND timeline_id = $2 {NEXT}
        ) WHERE coalesce(redo_at, not_before) <= now() AND ($3 OR redo_at IS NULL)
        """,
        lease.user_id,
        lease.timeline_id,
        redo,
    )
    return Job(Summarize.model_validate_json(row["event"]), *row[1:]) if row else None


async def first_gap(db: Connection, job: Job) -> int | None:
    """Returns the position of the timeline's first other window that has no summary."""
    position: int | None = await db.fetchval(
        """
        SELECT min(position) FROM jobs
        WHERE user_id = $1 AND timeline_id = $2 AND redo_at IS NULL AND number <> $3
        """,
        job.window.user_id,
        job.window.timeline.id,
        job.window.window,
    )
    return position


async def is_current(db: Connection, job: Job) -> bool:
    """True unless the job was purged, cancelled or finished while it ran."""
    return bool(
        await db.fetchval(f"SELECT true FROM jobs WHERE {THIS_JOB} AND edition = $4", *job.key, job.edition)
    )


async def set_hold(db: Connection, job: Job, hold_id: UUID | None) -> None:
    await db.execute(f"UPDATE jobs SET hold_id = $4 WHERE {THIS_JOB}", *job.key, hold_id)


async def retry(db: Connection, job: Job, seconds: float, *, refused: bool) -> None:
    """Counts a failure and delays the job. `refused` says that the cause was not transient."""
    await db.execute(
        f"""
        UPDATE jobs SET failures = failures + 1, refused = refused OR $5, after = NULL,
            not_before = now() + make_interval(secs => $4),
            redo_at = CASE WHEN redo_at IS NOT NULL THEN now() + make_interval(secs => $4) END,
            outage_at = CASE WHEN redo_at IS NOT NULL AND NOT $5 THEN now() END
        WHERE {THIS_JOB}
        """,
        *job.key,
        seconds,
        refused,
    )


async def schedule_redo(db: Connection, job: Job, seconds: float, *, outage: bool) -> None:
    await db.execute(
        f"""
        UPDATE jobs SET edition = edition + 1, failures = 0, refused = false, after = NULL,
            redo_at = now() + make_interval(secs => $4), outage_at = CASE WHEN $5 THEN now() END
        WHERE {THIS_JOB}
        """,
        *job.key,
        seconds,
        outage,
    )


async def postpone(db: Connection, job: Job, seconds: float) -> None:
    """Delays the job without counting a failure."""
    await db.execute(
        f"""
        UPDATE jobs SET after = NULL, not_before = now() + make_interval(secs => $4),
            redo_at = CASE WHEN redo_at IS NOT NULL THEN now() + make_interval(secs => $4) END
        WHERE {THIS_JOB}
        """,
        *job.key,
        seconds,
    )


async def end_outage(db: Connection, redo_seconds: float) -> None:
    """Makes every redo that waits for an outage due now. Call it when the model has answered."""
    await _bring_forward(db, redo_seconds, limit=None, count=1)


async def probe_outage(db: Connection, redo_seconds: float) -> None:
    """Makes one redo that waits for an outage due now, to learn whether the model is back."""
    await _bring_forward(db, redo_seconds, limit=1, count=0)


async def _bring_forward(db: Connection, redo_seconds: float, *, limit: int | None, count: int) -> None:
    """Makes redos due now. One that keeps failing while others succeed is picked less and less often."""
    await db.execute(
        f"""
        WITH waiting AS (
            SELECT j.ctid, t.user_id, t.id FROM jobs j
            JOIN timelines t ON (t.user_id, t.id) = (j.user_id, j.timeline_id)
            WHERE outage_at <= now() - make_interval(secs => $1::float * wakes * wakes) AND redo_at > now()
            ORDER BY outage_at LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED
        ), woken AS (
            UPDATE jobs SET redo_at = now(), outage_at = NULL, wakes = wakes + $3
            WHERE ctid = ANY (ARRAY(SELECT ctid FROM waiting))
        )
        UPDATE timelines SET due_at = now()
        WHERE (user_id, id) IN (SELECT user_id, id FROM waiting)
            AND priority = {Priority.REDO} AND lease IS NULL
        """,
        redo_seconds,
        limit,
        count,
    )


async def finish(db: Connection, job: Job) -> None:
    await db.execute(f"DELETE FROM jobs WHERE {THIS_JOB}", *job.key)


async def purge(db: Connection, user_id: UUID, story_id: UUID, numbers: Numbers) -> None:
    query = "DELETE FROM jobs WHERE user_id = $1 AND story_id = $2 AND quoted && $3::int4multirange"
    await db.execute(query, user_id, story_id, numbers.ranges)


async def cancel_redos(db: Connection, user_id: UUID, story_id: UUID, numbers: Numbers) -> None:
    await db.execute(
        """
        DELETE FROM jobs
        WHERE user_id = $1 AND story_id = $2 AND edition > 0 AND quoted && $3::int4multirange
        """,
        user_id,
        story_id,
        numbers.ranges,
    )


async def backlog(db: Connection) -> Backlog:
    (row,) = await db.fetch(
        """
        SELECT count(*) FILTER (WHERE redo_at IS NULL AND NOT bulk) AS live,
            count(*) FILTER (WHERE redo_at IS NULL AND bulk) AS bulk, count(redo_at) AS provisional
        FROM jobs
        """
    )
    return Backlog(**row)
