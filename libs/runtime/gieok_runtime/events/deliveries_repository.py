"""Stores the events that have left the outbox and are not confirmed yet."""

from collections.abc import Sequence

import asyncpg

from gieok_contracts.base import Service
from gieok_contracts.deliveries import Delivered, Delivery, Receipts
from gieok_contracts.events import EVENTS
from gieok_runtime.database import Connection

CONSUMERS = {topic: event.consumers for topic, event in EVENTS.items()}


async def take_from_outbox(
    db: Connection, limit: int, *, max_bytes: int, redelivery_seconds: float, broker_up: bool
) -> list[asyncpg.Record]:
    """Move the oldest events from the outbox to `deliveries`, and return them.

    An event that must bypass the broker is returned without its payload. That is one over `max_bytes`, or
    one that has waited `redelivery_seconds` while the broker is down.
    """
    return await db.fetch(
        """
        WITH taken AS (
            SELECT user_id, id FROM outbox
            WHERE $2::jsonb ? topic AND ($5 OR created_at < now() - make_interval(secs => $4))
            ORDER BY id LIMIT $1 FOR UPDATE SKIP LOCKED
        ), gone AS (
            DELETE FROM outbox USING taken WHERE (outbox.user_id, outbox.id) = (taken.user_id, taken.id)
            RETURNING outbox.*, $5 AND octet_length(payload) <= $3 AS published
        ), kept AS (
            INSERT INTO deliveries
                (user_id, id, topic, payload, trace, story_id, quoted, created_at, consumer, due_at)
            SELECT user_id, id, topic, payload, trace, story_id, quoted, created_at, consumer,
                now() + make_interval(secs => CASE WHEN published THEN $4 ELSE 0 END)
            FROM gone, jsonb_array_elements_text($2 -> topic) AS consumer
        )
        SELECT user_id, id, topic, trace, CASE WHEN published THEN payload END AS payload
        FROM gone ORDER BY id
        """,
        limit,
        CONSUMERS,
        max_bytes,
        redelivery_seconds,
        broker_up,
    )


async def confirm(db: Connection, receipts: Receipts) -> None:
    """Delete confirmed deliveries. Skip a locked row, because waiting for it could deadlock with a purge."""
    await db.execute(
        """
        DELETE FROM deliveries WHERE ctid = ANY (ARRAY(
            SELECT found.ctid FROM unnest($2::uuid[], $3::uuid[]) AS named (user_id, id), LATERAL (
                SELECT ctid FROM deliveries d
                WHERE (d.user_id, d.id, d.consumer) = (named.user_id, named.id, $1) FOR UPDATE SKIP LOCKED
            ) found
        ))
        """,
        receipts.consumer,
        [user_id for user_id, _ in receipts.events],
        [event_id for _, event_id in receipts.events],
    )


async def lease_overdue(
    db: Connection, consumer: Service, *, of_each_topic: int, seconds: float, retries: int
) -> list[Delivery]:
    """Lease a few overdue events of each topic, so that a purge or a charge never waits behind an import."""
    rows = await db.fetch(
        """
        WITH leased AS (
            UPDATE deliveries SET due_at = now() + make_interval(secs => $4) WHERE ctid = ANY (ARRAY(
                SELECT due.ctid FROM unnest($2::text[]) AS topics (topic), LATERAL (
                    SELECT ctid FROM deliveries d
                    WHERE consumer = $1 AND d.topic = topics.topic AND due_at <= now()
                    ORDER BY due_at, id LIMIT $3 FOR UPDATE SKIP LOCKED
                ) due
            ))
            RETURNING user_id, id, topic, payload, trace, failures >= $5 AS last_attempt
        )
        SELECT * FROM leased ORDER BY id
        """,
        consumer,
        [topic for topic, consumers in CONSUMERS.items() if consumer in consumers],
        of_each_topic,
        seconds,
        retries,
    )
    return [Delivery(**row) for row in rows]


async def reschedule(
    db: Connection, consumer: Service, event: Delivered, retry_seconds: Sequence[int], seconds: float
) -> None:
    """Make a failed event due after its next delay in `retry_seconds`, and any other after `seconds`."""
    await db.execute(
        """
        UPDATE deliveries SET failures = failures + $4::boolean::int, due_at = now() + make_interval(
            secs => CASE WHEN $4 THEN coalesce(($5::int[])[failures + 1], $6::float) ELSE $6 END
        )
        WHERE (user_id, id, consumer) = ($1, $2, $3)
        """,
        event.user_id,
        event.id,
        consumer,
        event.outcome == "failed",
        retry_seconds,
        seconds,
    )
