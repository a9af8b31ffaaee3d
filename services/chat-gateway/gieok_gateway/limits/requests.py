"""How often a user may call, and how many long requests they may have under way, across all replicas."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal
from uuid import UUID

from gieok_gateway.limits import repository
from gieok_gateway.settings import Settings
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import TooMany, Unavailable

Kind = Literal["replies", "transfers", "streams"]

LONG_REQUESTS: dict[tuple[str, str], Kind] = {
    ("POST", "/v1/conversations/{conversation_id}/messages"): "replies",
    ("POST", "/v1/conversations/{conversation_id}/regenerate"): "replies",
    ("POST", "/v1/chat/completions"): "replies",
    ("POST", "/v1/characters/import"): "transfers",
    ("POST", "/v1/conversations/import"): "transfers",
    ("PUT", "/v1/characters/{character_id}/avatar"): "transfers",
    ("PUT", "/v1/characters/{character_id}/lorebook"): "transfers",
    ("GET", "/v1/characters/{character_id}/export"): "transfers",
    ("GET", "/v1/conversations/{conversation_id}/export"): "transfers",
    ("GET", "/v1/me/export"): "transfers",
    ("GET", "/v1/conversations/{conversation_id}/stream"): "streams",
    ("GET", "/v1/events"): "streams",
}
IN_WORDS: dict[Kind, str] = {
    "replies": "replies",
    "transfers": "imports and exports",
    "streams": "event streams",
}


@dataclass(frozen=True)
class Claim:
    """What one request asks of its user's limits. With the limits off, nothing."""

    cost: timedelta | None = None
    place_id: UUID | None = None
    kind: Kind | None = None
    most: int | None = None
    lease: timedelta | None = None


class Limits:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._on = database, settings.rate_limit
        self._per_minute = settings.requests_per_minute
        self._cost = timedelta(minutes=1) // settings.requests_per_minute
        self._lease = timedelta(seconds=settings.lease_seconds)
        self._most: dict[Kind, int] = {
            "replies": settings.replies_at_once,
            "transfers": settings.transfers_at_once,
            "streams": settings.streams_at_once,
        }
        self._held: set[tuple[UUID, UUID]] = set()

    def claim(self, method: str, path_template: str) -> Claim:
        if not self._on:
            return Claim()
        if kind := LONG_REQUESTS.get((method, path_template)):
            return Claim(self._cost, new_id(), kind, self._most[kind], self._lease)
        return Claim(self._cost)

    @asynccontextmanager
    async def admitted(self, user_id: UUID, claim: Claim, placed: bool | None) -> AsyncIterator[None]:
        """Around the whole answer. `placed` is what the query with `repository.ADMISSION` said."""
        if claim.cost and placed is None:
            detail = f"The limit is {self._per_minute:,} requests a minute."
            raise TooMany("rate_limited", detail, claim.cost.total_seconds())
        if not (claim.place_id and claim.kind):
            yield
            return
        if not placed:
            detail = f"The limit is {claim.most} {IN_WORDS[claim.kind]} at once. Wait for one to end."
            raise TooMany(f"too_many_{claim.kind}", detail, 1)
        self._held.add(place := (user_id, claim.place_id))
        try:
            yield
        finally:
            self._held.remove(place)
            with suppress(Unavailable):  # then its lease runs out
                async with self._database.connection() as db:
                    await repository.leave_place(db, *place)

    async def renew(self) -> None:
        if held := list(self._held):
            async with self._database.connection() as db:
                await repository.renew_places(db, held, self._lease)

    async def forget_expired(self) -> None:
        async with self._database.connection() as db:
            await repository.forget_expired(db)
