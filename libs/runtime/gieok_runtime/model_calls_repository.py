"""Queries on the tokens that a service has spent on models."""

from uuid import UUID

from gieok_contracts.usage import DailyTokens, Purpose, UsageRequest
from gieok_runtime import metrics
from gieok_runtime.database import Connection


async def add_model_call(
    db: Connection, user_id: UUID, model: str, input_tokens: int, output_tokens: int
) -> None:
    for direction, tokens in (("input", input_tokens), ("output", output_tokens)):
        metrics.MODEL_TOKENS.add(tokens, {"model": model, "direction": direction})
    await db.execute(
        "INSERT INTO model_calls (user_id, model, input_tokens, output_tokens) VALUES ($1, $2, $3, $4)",
        user_id,
        model,
        input_tokens,
        output_tokens,
    )


async def tokens_by_day(db: Connection, purpose: Purpose, days: UsageRequest) -> list[DailyTokens]:
    rows = await db.fetch(
        """
        SELECT (at AT TIME ZONE $3)::date AS day, model, count(*) AS calls,
            sum(input_tokens) AS input_tokens, sum(output_tokens) AS output_tokens
        FROM model_calls
        WHERE at >= $1::date::timestamp AT TIME ZONE $3 AND at < ($2::date + 1)::timestamp AT TIME ZONE $3
        GROUP BY 1, 2 ORDER BY 1, 2
        """,
        days.first,
        days.last,
        days.time_zone,
    )
    return [DailyTokens(purpose=purpose, **row) for row in rows]
