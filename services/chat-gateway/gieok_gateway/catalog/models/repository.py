"""Reads and writes the models that the operator offers."""

from gieok_gateway.catalog.models.schemas import SummaryModel
from gieok_runtime.database import Connection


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
