"""These routes show the dead letters of all services as one list. Each service keeps its own."""

import asyncio
from collections.abc import Awaitable, Callable
from uuid import UUID

from litestar import delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery

from gieok_contracts.base import Service
from gieok_contracts.operations import DeadLetter, DeadLetterList, EmptyResponse
from gieok_gateway.base.api import PAGE_SIZE, IdCursor, Limit, page
from gieok_gateway.features.operations.schemas import DeadLetterPage
from gieok_runtime.problems import NotFound, Problem, Unavailable
from gieok_runtime.service import Runtime

REPLAY_SECONDS = 60


@get("/dead-letters")
async def list_dead_letters(
    runtime: NamedDependency[Runtime],
    service: FromQuery[Service | None] = None,
    limit: Limit = PAGE_SIZE,
    cursor: IdCursor = None,
) -> DeadLetterPage:
    """Lists the events that were given up, newest first and without their payloads."""

    async def letters_of(owner: Service) -> list[DeadLetter] | None:
        query = {"before": cursor, "limit": limit + 1}
        try:
            if owner is runtime.service:
                return await runtime.dead_letters.newest(cursor, limit + 1)
            return (await runtime.peers.ask(owner, "GET", "/dead-letters", DeadLetterList, query=query)).items
        except Unavailable:
            return None

    owners = [service] if service else list(Service)
    found = await asyncio.gather(*map(letters_of, owners))
    letters = sorted((each for some in found for each in some or ()), key=lambda each: each.id, reverse=True)
    unreachable = [owner for owner, some in zip(owners, found, strict=True) if some is None]
    return DeadLetterPage(**dict(page(letters, limit, lambda last: last.id)), unreachable=unreachable)


@post("/dead-letters/{letter_id:uuid}/replay", status_code=204)
async def replay_dead_letter(letter_id: FromPath[UUID], runtime: NamedDependency[Runtime]) -> None:
    """Its service handles it now. If that fails, the answer is 409 and the letter stays."""
    await _at_its_owner(runtime, letter_id, runtime.dead_letters.replay, "POST", "/replay")


@delete("/dead-letters/{letter_id:uuid}")
async def discard_dead_letter(letter_id: FromPath[UUID], runtime: NamedDependency[Runtime]) -> None:
    """Deletes the letter for good. A purge or an erasure cannot be discarded: the answer is 409."""
    await _at_its_owner(runtime, letter_id, runtime.dead_letters.discard, "DELETE", "")


async def _at_its_owner(
    runtime: Runtime, letter_id: UUID, here: Callable[[UUID], Awaitable[None]], method: str, action: str
) -> None:
    problem: Problem = NotFound("dead letter")
    for service in Service:
        try:
            if service is runtime.service:
                await here(letter_id)
            else:
                path = f"/dead-letters/{letter_id}{action}"
                await runtime.peers.ask(service, method, path, EmptyResponse, seconds=REPLAY_SECONDS)
        except Unavailable as outage:
            problem = outage
        except Problem as refusal:
            if refusal.status != NotFound.status:
                raise
        else:
            return
    raise problem


ROUTES = [list_dead_letters, replay_dead_letter, discard_dead_letter]
