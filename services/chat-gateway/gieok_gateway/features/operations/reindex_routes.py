"""Tells memory-retriever everything again. It keeps what it has, and takes what it lacks.

The events go straight to it, a few at a time, so that no live event waits behind them in the outbox or in a
queue. As ever, its tombstones refuse whatever is purged between the reading and the telling.
"""

import time
from itertools import islice
from uuid import UUID

from litestar import post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_contracts.base import Service
from gieok_contracts.deliveries import Delivered, Delivery
from gieok_contracts.events import MemoryRevised, MessagePosted, MessagesPurged, StoryEvent
from gieok_contracts.numbers import Numbers
from gieok_gateway.features.operations import repository
from gieok_gateway.features.operations.repository import Place
from gieok_gateway.features.operations.schemas import Reindexed, ReindexRequest
from gieok_gateway.story.events import MESSAGES_PER_EVENT, posted
from gieok_gateway.story.timelines import live_numbers
from gieok_runtime.database import Connection, Database
from gieok_runtime.ids import new_id
from gieok_runtime.peers import Peers
from gieok_runtime.problems import Unavailable
from gieok_runtime.repository import purged_from

WORK_SECONDS, EVENT_SECONDS = 2, 60
START = Place(UUID(int=0), UUID(int=0), 0)


@post("/reindex", status_code=200)
async def reindex(
    data: JSONBody[ReindexRequest], database: NamedDependency[Database], peers: NamedDependency[Peers]
) -> Reindexed:
    """Sends the retriever about two seconds' worth of live messages and memory. Call again with `next`."""
    place: Place | None = _place(data.cursor) if data.cursor else START
    messages, batches, failed, deadline = 0, 0, 0, time.monotonic() + WORK_SECONDS
    while place and time.monotonic() < deadline:
        async with database.snapshot() as db:
            events, place = await _events_from(db, place)
        for event in events:
            delivery = Delivery(
                user_id=event.user_id, id=new_id(), topic=event.topic, payload=event.model_dump_json()
            )
            sent = await peers.ask(
                Service.RETRIEVER, "POST", "/deliveries", Delivered, body=delivery, seconds=EVENT_SECONDS
            )
            if sent.outcome == "postponed":
                raise Unavailable("retriever_unavailable", "The memory-retriever service is too busy.")
            failed += sent.outcome == "filed"
            messages += len(event.messages) if isinstance(event, MessagePosted) else 0
            batches += isinstance(event, MemoryRevised)
    return Reindexed(
        messages=messages, batches=batches, failed=failed, next=_cursor(place) if place else None
    )


async def _events_from(db: Connection, start: Place) -> tuple[list[StoryEvent], Place | None]:
    """Returns the next few events, and where to go on."""
    if (place := await repository.story_from(db, start)) is None:
        return [], None
    user_id, story_id, first = place
    left = await live_numbers(db, user_id, story_id) - Numbers([(0, first)])
    numbers = Numbers.of(islice(left, MESSAGES_PER_EVENT))
    events: list[StoryEvent] = []
    if first == 0 and (purged := await purged_from(db, user_id, story_id)):
        events.append(MessagesPurged(user_id=user_id, story_id=story_id, numbers=purged))
    events += posted(user_id, story_id, await repository.messages(db, place, numbers))
    events += await repository.batches(db, place, numbers)
    if numbers == left:
        return events, Place(user_id, UUID(int=story_id.int + 1), 0)
    return events, Place(user_id, story_id, max(numbers) + 1)


def _cursor(place: Place) -> str:
    return f"{place.user_id.hex}.{place.story_id.hex}.{place.number}"


def _place(cursor: str) -> Place:
    user_id, story_id, number = cursor.split(".")
    return Place(UUID(user_id), UUID(story_id), int(number))


ROUTES = [reindex]
