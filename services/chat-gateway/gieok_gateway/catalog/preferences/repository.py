"""Reads and writes what users choose: personas and settings."""

from typing import Any, NamedTuple
from uuid import UUID

from gieok_gateway.catalog.preferences.schemas import Persona
from gieok_runtime.database import Connection
from gieok_runtime.problems import NotFound


class Choices(NamedTuple):
    chosen: dict[str, Any]
    summary_price: int | None


async def choices(db: Connection, user_id: UUID, character_id: UUID) -> Choices:
    query = "SELECT chosen, summary_price FROM settings WHERE user_id = $1 AND character_id = $2"
    return Choices(*await db.fetchrow(query, user_id, character_id) or ({}, None))


async def choose(
    db: Connection, user_id: UUID, character_id: UUID, choices: Choices, *, keep_others: bool
) -> None:
    await db.execute(
        """
        INSERT INTO settings (user_id, character_id, chosen, summary_price) VALUES ($1, $2, $3, $4)
        ON CONFLICT (user_id, character_id) DO UPDATE SET
            chosen = CASE WHEN $5 THEN settings.chosen || $3 ELSE $3 END,
            summary_price = CASE WHEN $5 AND NOT $3 ? 'summary_model' THEN settings.summary_price ELSE $4 END
        """,
        user_id,
        character_id,
        *choices,
        keep_others,
    )


async def summary_price(db: Connection, model_id: str) -> int:
    """Gives the price of 1,000 tokens of a model on offer."""
    price: int | None = await db.fetchval(
        """
        SELECT coalesce(amount, 0) FROM summary_models LEFT JOIN known_prices ON reason = price_reason
        WHERE id = $1
        """,
        model_id,
    )
    if price is None:
        raise NotFound("summary model")
    return price


async def save_persona(db: Connection, user_id: UUID, persona: Persona) -> None:
    await db.execute(
        """
        INSERT INTO personas VALUES ($1, $2, $3, $4)
        ON CONFLICT (user_id, id) DO UPDATE SET name = excluded.name, description = excluded.description
        """,
        user_id,
        persona.id,
        persona.name,
        persona.description,
    )


async def persona(db: Connection, user_id: UUID, persona_id: UUID) -> Persona:
    row = await db.fetchrow("SELECT * FROM personas WHERE user_id = $1 AND id = $2", user_id, persona_id)
    if row is None:
        raise NotFound("persona")
    return Persona(**row)


async def personas(db: Connection, user_id: UUID, after: UUID | None, limit: int) -> list[Persona]:
    rows = await db.fetch(
        "SELECT * FROM personas WHERE user_id = $1 AND ($2::uuid IS NULL OR id > $2) ORDER BY id LIMIT $3",
        user_id,
        after,
        limit,
    )
    return [Persona(**row) for row in rows]


async def delete_persona(db: Connection, user_id: UUID, persona_id: UUID) -> None:
    await db.execute(
        """
        WITH gone AS (DELETE FROM personas WHERE user_id = $1 AND id = $2)
        UPDATE settings SET chosen = chosen - 'persona_id' WHERE user_id = $1
            AND chosen->>'persona_id' = $2::text
        """,
        user_id,
        persona_id,
    )
