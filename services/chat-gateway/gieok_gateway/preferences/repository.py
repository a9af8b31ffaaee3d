"""Queries on what users choose: personas, settings, and the summary models on offer."""

from typing import Any
from uuid import UUID

from gieok_gateway.preferences.schemas import ChatSettings, Persona, SummaryModel
from gieok_runtime.database import Connection
from gieok_runtime.problems import NotFound


async def chosen(db: Connection, user_id: UUID, character_id: UUID) -> dict[str, Any]:
    found = await db.fetchval(
        "SELECT chosen FROM settings WHERE user_id = $1 AND character_id = $2", user_id, character_id
    )
    return found or {}


async def choose(db: Connection, user_id: UUID, character_id: UUID, settings: ChatSettings) -> None:
    await db.execute(
        """
        INSERT INTO settings VALUES ($1, $2, $3)
        ON CONFLICT (user_id, character_id) DO UPDATE SET chosen = excluded.chosen
        """,
        user_id,
        character_id,
        settings.model_dump(exclude_unset=True),
    )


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


async def summary_models(db: Connection) -> list[SummaryModel]:
    return [SummaryModel(**row) for row in await db.fetch("SELECT * FROM summary_models ORDER BY id")]


async def save_summary_model(db: Connection, model: SummaryModel) -> None:
    await db.execute(
        """
        INSERT INTO summary_models VALUES ($1, $2, $3, $4) ON CONFLICT (id)
        DO UPDATE SET name = excluded.name, spec = excluded.spec, price_reason = excluded.price_reason
        """,
        model.id,
        model.name,
        model.spec,
        model.price_reason,
    )


async def delete_summary_model(db: Connection, model_id: str) -> bool:
    """Those who chose it go back to the free one."""
    deleted = await db.fetchval(
        """
        WITH reset AS (
            UPDATE settings SET chosen = chosen - 'summary_model' WHERE chosen->>'summary_model' = $1
        )
        DELETE FROM summary_models WHERE id = $1 RETURNING true
        """,
        model_id,
    )
    return bool(deleted)
