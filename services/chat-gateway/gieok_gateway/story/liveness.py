"""Tells another service what is live in a story at this moment, and which models to spare."""

from gieok_contracts.liveness import Liveness, LivenessQuery
from gieok_gateway.story import timelines_repository as repository
from gieok_runtime.database import Database
from gieok_runtime.model_pool import ModelPool


async def answer_liveness(database: Database, models: ModelPool, query: LivenessQuery) -> Liveness:
    async with database.connection() as db:
        liveness = await repository.liveness(db, query)
    return liveness.model_copy(update={"strained": models.strained()})
