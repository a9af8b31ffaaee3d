"""Defines the internal endpoints that the services share. The gateway calls its own runtime directly."""

from collections.abc import Awaitable, Callable
from uuid import UUID

from litestar import delete, get, post
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath, FromQuery, JSONBody

from gieok_contracts.base import Service
from gieok_contracts.deliveries import Delivered, Delivery, Outcomes, Overdue
from gieok_contracts.operations import DeadLetterList, EmptyResponse, Vitals
from gieok_runtime.events.inbox import Inbox
from gieok_runtime.events.outbox import Outbox


def shared_routes(
    inbox: Inbox, outbox: Outbox, read_vitals: Callable[[], Awaitable[Vitals]]
) -> list[HTTPRouteHandler]:
    @get("/vitals")
    async def vitals() -> Vitals:
        return await read_vitals()

    @get("/dead-letters")
    async def dead_letters(limit: FromQuery[int], before: FromQuery[UUID | None] = None) -> DeadLetterList:
        return DeadLetterList(items=await inbox.dead_letters.newest(before, limit))

    @post("/dead-letters/{letter_id:uuid}/replay", status_code=200)
    async def replay(letter_id: FromPath[UUID]) -> EmptyResponse:
        await inbox.dead_letters.replay(letter_id)
        return EmptyResponse()

    @delete("/dead-letters/{letter_id:uuid}", status_code=200)
    async def discard(letter_id: FromPath[UUID]) -> EmptyResponse:
        await inbox.dead_letters.discard(letter_id)
        return EmptyResponse()

    @post("/deliveries", status_code=200, request_max_body_size=None)
    async def deliver(data: JSONBody[Delivery]) -> Delivered:
        return await inbox.deliver(data)

    @post("/overdue/{consumer:str}", status_code=200)
    async def overdue(consumer: FromPath[Service]) -> Overdue:
        return await outbox.overdue(consumer)

    @post("/overdue/{consumer:str}/outcomes", status_code=200)
    async def settle(consumer: FromPath[Service], data: JSONBody[Outcomes]) -> EmptyResponse:
        await outbox.settle(consumer, data)
        return EmptyResponse()

    return [deliver, overdue, settle, vitals, dead_letters, replay, discard]
