"""Tells another service what is live in a story at this moment."""

from gieok_contracts.liveness import Liveness, LivenessQuery
from gieok_gateway.story import timelines_repository as repository
from gieok_runtime.database import Database


async def answer_liveness(database: Database, query: LivenessQuery) -> Liveness:
    async with database.connection() as db:
        return await repository.liveness(db, query)
