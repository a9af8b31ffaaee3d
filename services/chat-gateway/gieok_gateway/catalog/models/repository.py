"""Reads and writes the models that the operator offers."""

from functools import lru_cache

from gieok_gateway.catalog.models.schemas import DEFAULT_MODEL, ChatModel, SummaryModel
from gieok_runtime.database import Connection

# Every turn reads the whole list, and its rows seldom change.
_chat_model = lru_cache(maxsize=256)(ChatModel.model_validate_json)


async def chat_models(db: Connection) -> list[ChatModel]:
    return [
        _chat_model(row[0]) for row in await db.fetch("SELECT definition::text FROM chat_models ORDER BY id")
    ]


async def save_chat_model(db: Connection, model: ChatModel) -> None:
    await db.execute(
        "INSERT INTO chat_models VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET definition = $2",
        model.id,
        model,
    )


async def delete_chat_model(db: Connection, model_id: str) -> bool:
    """Deletes a model, and takes it out of the others' fallbacks. The default is there without its row."""
    if model_id != DEFAULT_MODEL:
        await db.execute(
            """
            UPDATE chat_models
            SET definition = jsonb_set(definition, '{fallback}', (definition->'fallback') - $1)
            WHERE definition->'fallback' ? $1
            """,
            model_id,
        )
    return bool(await db.fetchval("DELETE FROM chat_models WHERE id = $1 RETURNING true", model_id))


async def summary_models(db: Connection) -> list[SummaryModel]:
    return [SummaryModel(**row) for row in await db.fetch("SELECT * FROM summary_models ORDER BY id")]


async def save_summary_model(db: Connection, model: SummaryModel) -> None:
    await db.execute(
        """
        INSERT INTO summary_models SELECT * FROM jsonb_populate_record(NULL::summary_models, $1)
        ON CONFLICT (id) DO UPDATE
        SET (name, spec, price_reason, base_url, key_variable, context_tokens, max_input_tokens, cost) = (
            excluded.name, excluded.spec, excluded.price_reason, excluded.base_url, excluded.key_variable,
            excluded.context_tokens, excluded.max_input_tokens, excluded.cost
        )
        """,
        model,
    )


async def delete_summary_model(db: Connection, model_id: str) -> bool:
    """Deletes a model. Users who chose it go back to the free one."""
    deleted = await db.fetchval(
        """
        WITH reset AS (
            UPDATE settings SET chosen = chosen - 'summary_model', summary_price = NULL
            WHERE chosen->>'summary_model' = $1
        )
        DELETE FROM summary_models WHERE id = $1 RETURNING true
        """,
        model_id,
    )
    return bool(deleted)
