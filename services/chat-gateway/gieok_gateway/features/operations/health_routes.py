"""Reports the state of the whole deployment in one answer, whatever part of it is down."""

import asyncio
from collections.abc import Awaitable

from litestar import get
from litestar.di import NamedDependency

from gieok_contracts.base import Service
from gieok_contracts.jobs import Backlog
from gieok_contracts.operations import Vitals
from gieok_contracts.recall import IndexStatus
from gieok_gateway.features.operations.schemas import Health, ServiceHealth
from gieok_runtime.problems import Unavailable
from gieok_runtime.service import Runtime

ANSWER_SECONDS = 3


@get("/health")
async def get_health(runtime: NamedDependency[Runtime]) -> Health:
    """Reports each service's outbox, queues and dead letters, the summaries that wait, and the index."""

    def vitals_of(service: Service) -> Awaitable[Vitals]:
        if service is runtime.service:
            return runtime.vitals()
        return runtime.peers.ask(service, "GET", "/vitals", Vitals)

    vitals, depths, backlog, index = await asyncio.gather(
        asyncio.gather(*(_if_up(vitals_of(service)) for service in Service)),
        _if_up(runtime.queues.depths(Service)),
        _if_up(runtime.peers.ask(Service.WRITER, "GET", "/backlog", Backlog)),
        _if_up(runtime.peers.ask(Service.RETRIEVER, "GET", "/status", IndexStatus)),
    )
    inboxes, retrying = depths or ({}, None)
    services = [
        ServiceHealth(service=service, up=bool(told), queues=inboxes.get(service), **dict(told or ()))
        for service, told in zip(Service, vitals, strict=True)
    ]
    ok = all(each.ok for each in services)
    return Health(ok=ok, services=services, retrying=retrying, backlog=backlog, index=index)


async def _if_up[T](question: Awaitable[T]) -> T | None:
    try:
        return await asyncio.wait_for(question, ANSWER_SECONDS)
    except Unavailable, TimeoutError:
        return None


ROUTES = [get_health]
