"""Reads and writes generations: each is its conversation's lock, and the point that a stream resumes from."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any
from uuid import UUID

import asyncpg

from gieok_gateway.story.generations.records import (
    EndedGeneration,
    Generation,
    GenerationOptions,
    GenerationState,
    Price,
)
from gieok_runtime.database import Connection
from gieok_runtime.model_calls_repository import ADD as ADD_CALL
from gieok_runtime.model_calls_repository import Call

ENDED = ", ".join(f"was.{field.name}" for field in fields(EndedGeneration))


def _key(generation: Generation) -> tuple[UUID, UUID, UUID]:
    return generation.user_id, generation.conversation_id, generation.id


async def begin(
    db: Connection,
    generation: Generation,
    options: GenerationOptions,
    key: bytes | None,
    lease_seconds: float,
) -> bool | None:
    """Returns False if the conversation is busy, and None if it should be there and is not."""
    begun: bool | None = await db.fetchval(
        """
        WITH found AS (SELECT id FROM conversations WHERE user_id = $1 AND id = $2 FOR KEY SHARE), begun AS (
            INSERT INTO generations
                (user_id, conversation_id, id, reply_id, state, typed, idempotency_key, lease_until,
                attached_to, streamed, recoverable)
            SELECT $1, $2, $3, $4, 'active', $5, $6, now() + make_interval(secs => $7), (TABLE found), $9, $10
            WHERE NOT $8 OR EXISTS (TABLE found)
            ON CONFLICT (user_id, conversation_id) DO UPDATE
            SET id = $3, reply_id = $4, state = 'active', typed = $5, idempotency_key = $6, stopping = false,
                problem = NULL, lease_until = excluded.lease_until, attached_to = excluded.attached_to,
                streamed = $9, recoverable = $10, model = NULL, reason = NULL, amount = 0, start = 0
            WHERE generations.state <> 'active'
            RETURNING true
        )
        SELECT EXISTS (TABLE begun) WHERE NOT $8 OR EXISTS (TABLE found)
        """,
        *_key(generation),
        generation.reply_id,
        options.draft,
        key,
        lease_seconds,
        options.locks_conversation,
        options.streamed,
        options.recoverable,
    )
    return begun


async def begin_call(
    db: Connection, generation: Generation, price: Price, call: Call, story: tuple[UUID, int] | None
) -> bool | None:
    """Writes a model call down, if the story still has that count of retractions.

    Returns whether it has, or None if the generation was given up. The commit does not wait for the disk.
    """
    current: bool | None = await db.fetchval(
        f"""
        WITH active AS (
            UPDATE generations SET model = $4, reason = $8, amount = $9
            WHERE user_id = $1 AND conversation_id = $6 AND id = $7 AND state = 'active'
            RETURNING $10::uuid IS NULL OR EXISTS (
                SELECT FROM stories WHERE user_id = $1 AND id = $10 AND retractions = $11
            ) AS current
        ), added AS ({ADD_CALL} FROM active WHERE current)
        SELECT current, set_config('synchronous_commit', 'off', true) FROM active
        """,
        *call.columns,
        generation.conversation_id,
        generation.id,
        price.reason,
        price.amount,
        *story or (None, None),
    )
    return current


async def mark_streamed(db: Connection, generation: Generation) -> None:
    await db.execute(
        """
        UPDATE generations SET streamed = true
        WHERE user_id = $1 AND conversation_id = $2 AND id = $3 AND state = 'active' AND NOT streamed
        """,
        *_key(generation),
    )


async def latest(db: Connection, user_id: UUID, conversation_id: UUID) -> GenerationState | None:
    row = await db.fetchrow(
        """
        SELECT id, reply_id, state, text, problem, streamed, start FROM generations
        WHERE user_id = $1 AND conversation_id = $2
        """,
        user_id,
        conversation_id,
    )
    return (
        GenerationState(Generation(user_id, conversation_id, row["id"], row["reply_id"]), *row[2:])
        if row
        else None
    )


async def renew(
    db: Connection, texts: Sequence[tuple[Generation, str, int]], lease_seconds: float
) -> dict[UUID, asyncpg.Record]:
    """Saves each text with its start, and renews each lease that is not locked. Returns the active ones."""
    rows = await db.fetch(
        """
        WITH ours AS (
            SELECT * FROM unnest($1::uuid[], $2::uuid[], $3::uuid[], $4::text[], $5::int[]) AS _
                (user_id, conversation_id, id, text, start)
        ), free AS (
            SELECT ours.* FROM generations JOIN ours USING (user_id, conversation_id, id)
            WHERE state = 'active'
            FOR NO KEY UPDATE OF generations SKIP LOCKED
        ), renewed AS (
            UPDATE generations g
            SET text = free.text, start = free.start, lease_until = now() + make_interval(secs => $6)
            FROM free
            WHERE (g.user_id, g.conversation_id) = (free.user_id, free.conversation_id)
        )
        SELECT id, stopping, problem, streamed, id IN (SELECT id FROM free) AS renewed
        FROM generations JOIN ours USING (user_id, conversation_id, id)
        WHERE state = 'active'
        """,
        *zip(*((*_key(generation), text, start) for generation, text, start in texts), strict=True),
        lease_seconds,
    )
    return {row["id"]: row for row in rows}


async def ask_to_stop(db: Connection, generation: Generation, why: dict[str, Any] | None) -> None:
    await db.execute(
        """
        UPDATE generations SET stopping = true, problem = $4
        WHERE user_id = $1 AND conversation_id = $2 AND id = $3 AND state = 'active'
        """,
        *_key(generation),
        why,
    )


async def finish(db: Connection, generation: Generation) -> bool:
    finished = await db.fetchval(
        """
        UPDATE generations SET state = 'done', typed = NULL, text = '', problem = NULL
        WHERE user_id = $1 AND conversation_id = $2 AND id = $3 AND state = 'active' RETURNING true
        """,
        *_key(generation),
    )
    return bool(finished)


async def fail(
    db: Connection, user_id: UUID, conversation_id: UUID, only: UUID | None, problem: dict[str, Any]
) -> EndedGeneration | None:
    """Returns the generation that was active, if one was."""
    row = await db.fetchrow(
        f"""
        WITH was AS (
            SELECT * FROM generations
            WHERE user_id = $1 AND conversation_id = $2 AND id = coalesce($3, id) AND state = 'active'
            FOR NO KEY UPDATE
        )
        UPDATE generations g SET state = 'failed', text = '', problem = $4 FROM was
        WHERE g.user_id = $1 AND g.conversation_id = $2 RETURNING {ENDED}
        """,
        user_id,
        conversation_id,
        only,
        problem,
    )
    return EndedGeneration(*row) if row else None


async def discard_draft(db: Connection, user_id: UUID, conversation_id: UUID) -> None:
    await db.execute(
        """
        UPDATE generations SET typed = NULL
        WHERE user_id = $1 AND conversation_id = $2 AND state = 'failed'
        """,
        user_id,
        conversation_id,
    )


async def expired(db: Connection, limit: int) -> list[Generation]:
    rows = await db.fetch(
        """
        SELECT user_id, conversation_id, id, reply_id FROM generations
        WHERE state = 'active' AND lease_until < now() ORDER BY random() LIMIT $1
        """,
        limit,
    )
    return [Generation(*row) for row in rows]


async def lock_expired(db: Connection, generation: Generation) -> EndedGeneration | None:
    """Locks its story first, as every change does. Returns None if its process is alive after all."""
    await db.execute("SET LOCAL lock_timeout = '200ms'")
    await db.execute(
        """
        SELECT FROM stories
        WHERE user_id = $1 AND id = (SELECT story_id FROM conversations WHERE user_id = $1 AND id = $2)
        FOR NO KEY UPDATE
        """,
        generation.user_id,
        generation.conversation_id,
    )
    row = await db.fetchrow(
        f"""
        SELECT {ENDED} FROM generations was
        WHERE user_id = $1 AND conversation_id = $2 AND id = $3 AND state = 'active' AND lease_until < now()
        FOR NO KEY UPDATE
        """,
        *_key(generation),
    )
    return EndedGeneration(*row) if row else None


async def delete_detached(db: Connection) -> None:
    """Deletes ended generations that have no conversation to be deleted with. They hold no text."""
    await db.execute(
        """
        DELETE FROM generations
        WHERE attached_to IS NULL AND state <> 'active' AND lease_until < now() - interval '1 minute'
        """
    )
