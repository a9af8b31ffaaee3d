"""Reports the state of the whole deployment in one answer, whatever part of it is down."""

import asyncio
from collections.abc import Awaitable

from litestar import get
from litestar.di import NamedDependency

from gieok_contracts.base import Service
from gieok_contracts.jobs import Backlog
from gieok_contracts.operations import Vitals
from gieok_contracts.recall import IndexStatus
from gieok_gateway.catalog.models.chat import ChatModels
from gieok_gateway.features.operations.model_health import chat_health, embedder_health, memory_health
from gieok_gateway.features.operations.schemas import Health, ServiceHealth
from gieok_runtime.problems import Unavailable
from gieok_runtime.service import Runtime

ANSWER_SECONDS = 3


@get("/health")
async def get_health(runtime: NamedDependency[Runtime], models: NamedDependency[ChatModels]) -> Health:
    """Reports each service's outbox, queues and dead letters, each model, the summaries and the index."""

    def vitals_of(service: Service) -> Awaitable[Vitals]:
        if service is runtime.service:
            return runtime.vitals()
        return runtime.peers.ask(service, "GET", "/vitals", Vitals)

    vitals, depths, backlog, index, chat, memory = await asyncio.gather(
        asyncio.gather(*(_if_up(vitals_of(service)) for service in Service)),
        _if_up(runtime.queues.depths(Service)),
        _if_up(runtime.peers.ask(Service.WRITER, "GET", "/backlog", Backlog)),
        _if_up(runtime.peers.ask(Service.RETRIEVER, "GET", "/status", IndexStatus)),
        _if_up(chat_health(runtime, models)),
        _if_up(memory_health(runtime)),
    )
    inboxes, retrying = depths or ({}, None)
    services = [
        ServiceHealth(service=service, up=bool(told), queues=inboxes.get(service), **dict(told or ()))
        for service, told in zip(Service, vitals, strict=True)
    ]
    used = [*(chat or ()), *(memory or ()), embedder_health(index)]
    ok = all(each.ok for each in services) and all(each.status.ok for each in used if each.status)
    return Health(ok=ok, services=services, models=used, retrying=retrying, backlog=backlog, index=index)


async def _if_up[T](question: Awaitable[T]) -> T | None:
    try:
        return await asyncio.wait_for(question, ANSWER_SECONDS)
    except Unavailable, TimeoutError:
        return None


ROUTES = [get_health]
