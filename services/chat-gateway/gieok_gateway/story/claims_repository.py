"""Reads and writes claims."""

from collections.abc import Sequence
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_gateway.story.claims import Claim
from gieok_gateway.story.columns import CLAIM_COLUMNS, claim_of
from gieok_gateway.story.timeline import Timeline
from gieok_runtime.database import Connection


async def add(db: Connection, timeline: Timeline, claims: Sequence[Claim]) -> None:
    await db.executemany(
        f"""
        INSERT INTO claims (user_id, story_id, {CLAIM_COLUMNS})
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
        """,
        [
            (
                timeline.user_id,
                timeline.story_id,
                each.key,
                each.origin.ranges,
                each.mutes.ranges,
                sorted(each.words),
                sorted(each.struck),
                each.deletes,
                each.lapses,
                each.number,
            )
            for each in claims
        ],
    )


async def over(db: Connection, user_id: UUID, story_id: UUID, messages: Numbers) -> list[Claim]:
    """Returns the story's claims on blocks that came from these messages, whichever timeline has them."""
    rows = await db.fetch(
        f"""
        SELECT {CLAIM_COLUMNS} FROM claims WHERE user_id = $1 AND story_id = $2
            AND origin && $3::int4multirange
        """,
        user_id,
        story_id,
        messages.ranges,
    )
    return list(map(claim_of, rows))


async def live_over(db: Connection, timeline: Timeline, messages: Numbers) -> list[Claim]:
    found = await over(db, timeline.user_id, timeline.story_id, messages)
    return [each for each in found if each.number in timeline.live]


async def extend(db: Connection, timeline: Timeline, claims: Sequence[Claim]) -> None:
    """Stores the claims' messages. Their batches get a new stamp, so that cached memory reads them again."""
    await db.executemany(
        """
        WITH claim AS (
            UPDATE claims SET origin = $4, mutes = $5 WHERE (user_id, story_id, number) = ($1, $2, $3)
        ), story AS (
            UPDATE stories SET stamp = stamp + 1 WHERE user_id = $1 AND id = $2 RETURNING stamp
        )
        UPDATE batches SET stamp = story.stamp FROM story
        WHERE (user_id, story_id, number) = ($1, $2, $3) AND batches.stamp IS NOT NULL
        """,
        [
            (timeline.user_id, timeline.story_id, each.number, each.origin.ranges, each.mutes.ranges)
            for each in claims
        ],
    )
