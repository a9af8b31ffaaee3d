"""Keeps the events that failed for good in a table, where a purge or an erasure can reach their text."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any
from uuid import UUID

import asyncpg

from gieok_contracts.base import Service
from gieok_contracts.events import Event, MessagesPurged, StoryEvent, UserErased
from gieok_contracts.operations import DeadLetter
from gieok_runtime.database import Database
from gieok_runtime.events import repository
from gieok_runtime.events.parsing import UnparsedEvent, parse_event
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Conflict, Unavailable
from gieok_runtime.repository import is_erased, pause_removals, purged_from
from gieok_runtime.telemetry import continue_trace, span

log = logging.getLogger(__name__)

Handlers = dict[str, Callable[[Any], Awaitable[None]]]


class DeadLetters:
    def __init__(self, database: Database, service: Service, handlers: Handlers) -> None:
        self._database, self._service, self._handlers = database, service, handlers

    async def file(self, topic: str, body: bytes, error: str, event_id: UUID | None = None) -> None:
        """Store an event without any text that was purged or erased. One that comes twice is stored once."""
        event, letter_id = parse_event(topic, body), event_id or new_id()
        try:
            await self._file(topic, event, error, letter_id)
        except asyncpg.DataError:
            # A value that the table refuses, such as a huge number, must not block the letters behind it.
            await self._file(topic, UnparsedEvent(event.user_id), error, letter_id)

    async def _file(self, topic: str, event: Event | UnparsedEvent, error: str, letter_id: UUID) -> None:
        async with self._database.transaction() as db:
            await pause_removals(db, event.user_id)
            # An erasure that failed half way has left its mark, and still has to be finished.
            if topic != UserErased.topic and await is_erased(db, event.user_id):
                return
            rest: Event | UnparsedEvent | None = event
            if isinstance(event, StoryEvent | UnparsedEvent):
                rest = event.without(await purged_from(db, event.user_id, event.story_id))
            if rest:
                await repository.add_dead_letter(db, topic, rest, error, letter_id)

    async def newest(self, before: UUID | None, limit: int) -> list[DeadLetter]:
        async with self._database.connection() as db:
            rows = await repository.dead_letters(db, before, limit)
        return [DeadLetter(service=self._service, **row) for row in rows]

    async def replay(self, letter_id: UUID) -> None:
        """Handle a letter now, so that the operator sees the result. It may be handled twice."""
        async with self._database.connection() as db:
            topic, payload, trace = await repository.dead_letter(db, letter_id)
        event = parse_event(topic, payload.encode())
        if isinstance(event, UnparsedEvent) or topic not in self._handlers:
            raise Conflict("unreadable", "This release cannot read that event.")
        with continue_trace(trace), span(f"{topic} replay"):
            try:
                await self._handlers[topic](event)
            except Unavailable:
                raise
            except Exception as error:
                log.exception("a replay of %s failed", topic)
                async with self._database.connection() as db:
                    await repository.note_error(db, letter_id, name := type(error).__name__)
                detail = f"It failed again, with {name}. The log of {self._service} has the place."
                raise Conflict("replay_failed", detail) from error
        async with self._database.connection() as db:
            await repository.delete_dead_letter(db, letter_id)

    async def discard(self, letter_id: UUID) -> None:
        async with self._database.connection() as db:
            topic, payload, _ = await repository.dead_letter(db, letter_id)
            if isinstance(parse_event(topic, payload.encode()), MessagesPurged | UserErased):
                raise Conflict("removal", "This event removes text that its user deleted: replay it instead.")
            await repository.delete_dead_letter(db, letter_id)
