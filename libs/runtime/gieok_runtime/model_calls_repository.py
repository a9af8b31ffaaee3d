"""Stores a service's model calls, and adds up their tokens."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from uuid import UUID

from gieok_contracts.usage import DailyTokens, Purpose, UsageRequest
from gieok_runtime.database import Connection
from gieok_runtime.ids import NOBODY, new_id

# This statement takes `Call.columns` from $1 on, and may be followed by a FROM or WHERE clause.
ADD = f"""
    INSERT INTO model_calls (user_id, id, at, model, input_tokens, output_tokens, failed, paid)
    SELECT CASE WHEN EXISTS (SELECT FROM erased_users WHERE user_id = $1) THEN '{NOBODY}' ELSE $1 END,
        $2, $3, $4, $5, 0, NULL, false
"""
# An erasure may have taken the user's name off the row meanwhile.
THIS_CALL = f"user_id IN ($1, '{NOBODY}') AND id = $2 AND at = $3 AND NOT paid"


@dataclass
class Call:
    user_id: UUID
    model: str
    input_tokens: int
    output_tokens: int = 0
    cached_tokens: int = 0
    cost: float | None = None
    failed: bool = True
    paid: bool = False
    id: UUID = field(default_factory=new_id)
    at: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def key(self) -> tuple[UUID, UUID, datetime]:
        return self.user_id, self.id, self.at

    @property
    def columns(self) -> tuple[object, ...]:
        return *self.key, self.model, self.input_tokens


async def add(db: Connection, call: Call) -> None:
    await db.execute(ADD, *call.columns)


async def remove(db: Connection, call: Call) -> None:
    await db.execute(f"DELETE FROM model_calls WHERE {THIS_CALL}", *call.key)


async def complete(db: Connection, calls: Sequence[Call]) -> None:
    """Only language models have a cache and rates, so the embedder's table has no columns for them."""
    columns = ["input_tokens", "output_tokens", "failed", "paid"]
    if any(each.cached_tokens or each.cost is not None for each in calls):
        columns += ["cached_tokens", "cost"]
    settings = ", ".join(f"{name} = ${number}" for number, name in enumerate(columns, 4))
    await db.executemany(
        f"UPDATE model_calls SET {settings} WHERE {THIS_CALL}",
        [(*each.key, *(getattr(each, name) for name in columns)) for each in calls],
    )


async def unpaid(db: Connection, user_id: UUID, least_tokens: int = 0) -> tuple[int, int]:
    """Count the last day's unpaid calls and their tokens, except calls that the model's server refused."""
    ((calls, tokens),) = await db.fetch(
        """
        SELECT count(*), coalesce(sum(greatest(input_tokens + output_tokens, $2)), 0) FROM model_calls
        WHERE user_id = $1 AND NOT paid AND at > now() - interval '1 day' AND input_tokens > 0
        """,
        user_id,
        least_tokens,
    )
    return calls, tokens


async def tokens_by_day(db: Connection, purpose: Purpose, days: UsageRequest) -> list[DailyTokens]:
    costs = "" if purpose == "embedding" else ", sum(cached_tokens) AS cached_tokens, sum(cost) AS cost"
    rows = await db.fetch(
        f"""
        SELECT (at AT TIME ZONE $3)::date AS day, model, count(*) AS calls,
            count(*) FILTER (WHERE coalesce(failed, at < now() - interval '1 hour')) AS failed_calls,
            sum(input_tokens) AS input_tokens, sum(output_tokens) AS output_tokens {costs}
        FROM model_calls
        WHERE at >= $1::date::timestamp AT TIME ZONE $3 AND at < ($2::date + 1)::timestamp AT TIME ZONE $3
            AND ($4::uuid IS NULL OR user_id = $4)
        GROUP BY 1, 2 ORDER BY 1, 2
        """,
        days.first,
        days.last,
        days.time_zone,
        days.user_id,
    )
    return [DailyTokens(purpose=purpose, **row) for row in rows]
