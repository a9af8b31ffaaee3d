"""Lists the summary models for the layers above."""

from gieok_gateway.catalog.models import repository
from gieok_gateway.catalog.models.schemas import SummaryModel
from gieok_runtime.database import Connection


async def summary_models(db: Connection) -> list[SummaryModel]:
    return await repository.summary_models(db)
