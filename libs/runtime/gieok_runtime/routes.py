"""The internal endpoints that a service gets from its runtime. The gateway calls its own runtime directly."""

from typing import TYPE_CHECKING
from uuid import UUID

from litestar import delete, get, post
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath, FromQuery, JSONBody

from gieok_contracts.base import Service
from gieok_contracts.deliveries import Delivered, Delivery, Outcomes, Overdue
from gieok_contracts.operations import DeadLetterList, Done, Vitals

if TYPE_CHECKING:
    from gieok_runtime.service import Runtime


def shared_routes(runtime: Runtime) -> list[HTTPRouteHandler]:
    @get("/vitals")
    async def vitals() -> Vitals:
        return await runtime.vitals()

    @get("/dead-letters")
    async def dead_letters(limit: FromQuery[int], before: FromQuery[UUID | None] = None) -> DeadLetterList:
        return DeadLetterList(items=await runtime.dead_letters.newest(before, limit))

    @post("/dead-letters/{letter_id:uuid}/replay", status_code=200)
    async def replay(letter_id: FromPath[UUID]) -> Done:
        await runtime.dead_letters.replay(letter_id)
        return Done()

    @delete("/dead-letters/{letter_id:uuid}", status_code=200)
    async def discard(letter_id: FromPath[UUID]) -> Done:
        await runtime.dead_letters.discard(letter_id)
        return Done()

    @post("/deliveries", status_code=200, request_max_body_size=None)
    async def deliver(data: JSONBody[Delivery]) -> Delivered:
        return await runtime.inbox.deliver(data)

    @post("/overdue/{consumer:str}", status_code=200)
    async def overdue(consumer: FromPath[Service]) -> Overdue:
        return await runtime.outbox.overdue(consumer)

    @post("/overdue/{consumer:str}/outcomes", status_code=200)
    async def settle(consumer: FromPath[Service], data: JSONBody[Outcomes]) -> Done:
        await runtime.outbox.settle(consumer, data)
        return Done()

    return [deliver, overdue, settle, vitals, dead_letters, replay, discard]
