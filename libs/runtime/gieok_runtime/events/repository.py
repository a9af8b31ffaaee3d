"""Reads and writes the outbox and the dead letters."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

import asyncpg

from gieok_contracts.events import Event, HistoryPosted, StoryEvent
from gieok_contracts.numbers import Numbers
from gieok_runtime.database import Connection
from gieok_runtime.events.parsing import NOT_KEPT, UnparsedEvent, parse_event
from gieok_runtime.ids import NOBODY, new_id
from gieok_runtime.problems import NotFound
from gieok_runtime.repository import REMOVING
from gieok_runtime.telemetry import current_trace


def _payload(event: Event | UnparsedEvent) -> str:
    return event.payload if isinstance(event, UnparsedEvent) else event.model_dump_json()


def _columns(topic: str, event: Event | UnparsedEvent, event_id: UUID | None = None) -> tuple[Any, ...]:
    story = (
        (event.story_id, event.quoted.ranges) if isinstance(event, StoryEvent | UnparsedEvent) else (None, ())
    )
    return event.user_id, event_id or new_id(), topic, _payload(event), current_trace(), *story


async def add_to_outbox(db: Connection, events: Sequence[Event]) -> None:
    await db.executemany(
        "INSERT INTO outbox (user_id, id, topic, payload, trace, story_id, quoted)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)",
        [_columns(event.topic, event) for event in events],
    )


async def vitals(db: Connection) -> asyncpg.Record:
    """An import may take an hour to index, so its events are counted but their age is not."""
    (row,) = await db.fetch(
        """
        SELECT count(*) AS outbox, (SELECT count(*) FROM dead_letters) AS dead_letters,
            coalesce(date_part('epoch', now() - min(created_at)), 0) AS outbox_age_seconds,
            (SELECT count(*) FROM deliveries) AS unconfirmed,
            (SELECT coalesce(date_part('epoch', now() - min(created_at)), 0) FROM deliveries
                WHERE topic <> $1) AS unconfirmed_age_seconds
        FROM outbox
        """,
        HistoryPosted.topic,
    )
    return row


async def add_dead_letter(
    db: Connection, topic: str, event: Event | UnparsedEvent, error: str, letter_id: UUID | None = None
) -> None:
    await db.execute(
        "INSERT INTO dead_letters (user_id, id, topic, payload, trace, story_id, quoted, error)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING",
        *_columns(topic, event, letter_id),
        error,
    )


async def dead_letters(db: Connection, before: UUID | None, limit: int) -> list[asyncpg.Record]:
    return await db.fetch(
        """
        SELECT id, topic, error, created_at AS at, nullif(user_id, $3) AS user_id,
            payload <> $4 AS replayable, split_part(trace ->> 'traceparent', '-', 2) AS trace_id
        FROM dead_letters WHERE id < coalesce($1, 'ffffffff-ffff-ffff-ffff-ffffffffffff'::uuid)
        ORDER BY id DESC LIMIT $2
        """,
        before,
        limit,
        NOBODY,
        NOT_KEPT,
    )


async def dead_letter(db: Connection, letter_id: UUID) -> asyncpg.Record:
    if row := await db.fetchrow("SELECT topic, payload, trace FROM dead_letters WHERE id = $1", letter_id):
        return row
    raise NotFound("dead letter")


async def note_error(db: Connection, letter_id: UUID, error: str) -> None:
    await db.execute("UPDATE dead_letters SET error = $2 WHERE id = $1", letter_id, error)


async def delete_dead_letter(db: Connection, letter_id: UUID) -> None:
    await db.execute("DELETE FROM dead_letters WHERE id = $1", letter_id)


async def scrub_events(db: Connection, user_id: UUID, story_id: UUID, purged: Numbers) -> None:
    """Remove purged text from the events that wait in this schema, and from dead letters yet to be filed."""
    story = user_id, story_id, purged.ranges
    await db.execute(
        f"""
        INSERT INTO purges SELECT $1, $2, $3 FROM {REMOVING}
        ON CONFLICT (user_id, story_id) DO UPDATE SET numbers = purges.numbers + excluded.numbers
        """,
        *story,
    )
    for table in ("outbox", "deliveries", "dead_letters"):  # An event moves through them in this order.
        rows = await db.fetch(
            f"SELECT id, topic, payload FROM {table}"
            " WHERE user_id = $1 AND story_id = $2 AND quoted && $3::int4multirange FOR UPDATE",
            *story,
        )
        for row in rows:
            event = parse_event(row["topic"], row["payload"].encode())
            if isinstance(event, StoryEvent | UnparsedEvent) and (rest := event.without(purged)):
                await db.execute(
                    f"UPDATE {table} SET payload = $3, quoted = $4 WHERE user_id = $1 AND id = $2",
                    user_id,
                    row["id"],
                    _payload(rest),
                    rest.quoted.ranges,
                )
            else:
                await db.execute(f"DELETE FROM {table} WHERE user_id = $1 AND id = $2", user_id, row["id"])
