"""Gathers the state of every configured model from the service that uses it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from gieok_contracts.base import Service
from gieok_contracts.models import ModelFault, ModelStatus, ModelStatuses, SummaryModelsQuery
from gieok_contracts.recall import IndexStatus
from gieok_gateway.catalog.models.chat import ChatModels
from gieok_gateway.catalog.models.schemas import DEFAULT_MODEL
from gieok_gateway.catalog.models.summary import summary_models
from gieok_gateway.features.operations.schemas import ModelHealth
from gieok_runtime.problems import Problem
from gieok_runtime.service import Runtime

WRITER_SECONDS = 2.5


async def chat_health(runtime: Runtime, models: ChatModels) -> list[ModelHealth]:
    await models.pool.sync()
    async with runtime.database.connection() as db:
        catalog = await models.catalog(db)
    return [
        ModelHealth(purpose="chat", id=each.id, name=each.name, status=models.pool.status(each.endpoint))
        for each in catalog.values()
    ]


async def memory_health(runtime: Runtime) -> list[ModelHealth]:
    async with runtime.database.connection() as db:
        offered = await summary_models(db)
    query = SummaryModelsQuery(endpoints=[None, *(each.endpoint for each in offered)])
    statuses: Sequence[ModelStatus | None] = [None] * len(query.endpoints)
    with suppress(Problem):
        statuses = (
            await runtime.peers.ask(
                Service.WRITER, "POST", "/models", ModelStatuses, body=query, seconds=WRITER_SECONDS
            )
        ).items
    default, *others = statuses
    return [
        ModelHealth(
            purpose="memory",
            id=DEFAULT_MODEL,
            name=default.model if default else DEFAULT_MODEL,
            status=default,
        ),
        *(
            ModelHealth(purpose="memory", id=each.id, name=each.name, status=status)
            for each, status in zip(offered, others, strict=True)
        ),
    ]


def embedder_health(index: IndexStatus | None) -> ModelHealth:
    if index is None:
        return ModelHealth(purpose="embedding", id=DEFAULT_MODEL, name=DEFAULT_MODEL, status=None)
    error = index.embedder_error
    fault = ModelFault(reason="refused", message=error, at=datetime.now(UTC)) if error else None
    status = ModelStatus(model=index.embedder, state="failing" if error else "ok", last_error=fault)
    return ModelHealth(purpose="embedding", id=DEFAULT_MODEL, name=index.embedder, status=status)
