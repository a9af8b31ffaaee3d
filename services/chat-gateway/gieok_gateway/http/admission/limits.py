"""Limits a user's rate, and the long requests that they have under way, across all replicas."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from litestar import Request
from litestar.types import ASGIApp, Receive, Scope, Send

from gieok_gateway.base.quotas.quota import Quota
from gieok_gateway.http.admission import limits_repository as repository
from gieok_gateway.http.admission.kinds import BRINGS_TEXT, LONG_REQUESTS, STOP, Kind, needs_storage
from gieok_gateway.http.admission.pacing import Lane
from gieok_gateway.settings import Settings
from gieok_runtime.budgets import Budget, RecentActivity
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Problem, TooMany, Unavailable

IN_WORDS: dict[Kind, str] = {
    "replies": "replies",
    "transfers": "imports, exports and forks",
    "streams": "event streams",
}
SHORT_AT_ONCE, SHORT_BURST_SECONDS, SHORT_SHARE = 8, 10, 0.4
TRANSFER_BURST_SECONDS, TRANSFER_SHARE = 5, 0.25
TEXT_BURST_SECONDS, TEXT_SHARE = 16, 0.25
REFUSAL_SECONDS = 0.25
"""A refusal takes this long, so that a client that tries again at once costs the others little."""


@dataclass(frozen=True)
class LimitRequest:
    """This is what one request takes from its user's limits. It is empty with the limits off."""

    cost: timedelta | None = None
    slot_id: UUID | None = None
    kind: Kind | None = None
    max_concurrent: int | None = None
    lease: timedelta | None = None


class Admission(NamedTuple):
    """It holds what the query that found the user said of their limits."""

    user_id: UUID
    wanted: LimitRequest
    got_slot: bool | None
    stored_bytes: int


class Limits:
    def __init__(self, database: Database, settings: Settings, quota: Quota) -> None:
        self._quota, self._activity = quota, RecentActivity()
        text_budget = partial(Budget, self._activity, TEXT_BURST_SECONDS, TEXT_SHARE)
        self._short = Lane(
            Budget(self._activity, SHORT_BURST_SECONDS, SHORT_SHARE), text_budget(), SHORT_AT_ONCE
        )
        self._transfers = Lane(
            Budget(self._activity, TRANSFER_BURST_SECONDS, TRANSFER_SHARE), text_budget(), 1
        )
        self._database, self._on = database, settings.rate_limit
        self._per_minute = settings.requests_per_minute
        self._cost = timedelta(minutes=1) // settings.requests_per_minute
        self._lease = timedelta(seconds=settings.lease_seconds)
        self._max_concurrent: dict[Kind, int] = {
            "replies": settings.replies_at_once,
            "transfers": settings.transfers_at_once,
            "streams": settings.streams_at_once,
        }
        self._held: set[tuple[UUID, UUID]] = set()

    def request_for(self, method: str, path_template: str) -> LimitRequest:
        if not self._on:
            return LimitRequest()
        if kind := LONG_REQUESTS.get((method, path_template)):
            return LimitRequest(self._cost, new_id(), kind, self._max_concurrent[kind], self._lease)
        return LimitRequest(self._cost)

    async def serve(
        self, app: ASGIApp, admission: Admission, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """Answers a user's request within all of their limits."""
        if not self._on:
            await app(scope, receive, send)
            return
        user_id, wanted, request = admission.user_id, admission.wanted, Request[Any, Any, Any](scope)
        route, lane = scope["path_template"], self._lane(wanted.kind, scope["path_template"])
        self._activity.record(user_id)
        try:
            with self._database.on_behalf_of(user_id):
                async with (
                    self._slot(user_id, wanted, admission.got_slot),
                    lane.admit(user_id, receive, send, brings_text=(request.method, route) in BRINGS_TEXT)
                    if lane
                    else nullcontext((receive, send)) as channel,
                ):
                    if needs_storage(request.method, route, request.content_length):
                        self._quota.check_room(admission.stored_bytes)
                        if lane is self._transfers:  # Others may have gone ahead of it meanwhile.
                            await self._quota.require_room(user_id)
                    await app(scope, *channel)
        except Problem as refusal:
            if refusal.status in (402, 413, 429):
                await asyncio.sleep(REFUSAL_SECONDS)
            raise

    def _lane(self, kind: Kind | None, route: str) -> Lane | None:
        """Replies and streams spend their time waiting, and nothing may delay a stop or an admin."""
        if kind or route == STOP or route.startswith("/v1/admin/"):
            return self._transfers if kind == "transfers" else None
        return self._short

    @asynccontextmanager
    async def _slot(self, user_id: UUID, wanted: LimitRequest, got_slot: bool | None) -> AsyncIterator[None]:
        if wanted.cost and got_slot is None:
            detail = f"The limit is {self._per_minute:,} requests a minute."
            raise TooMany("rate_limited", detail, wanted.cost.total_seconds())
        if not (wanted.slot_id and wanted.kind):
            yield
            return
        if not got_slot:
            detail = (
                f"The limit is {wanted.max_concurrent} {IN_WORDS[wanted.kind]} at once. Wait for one to end."
            )
            raise TooMany(f"too_many_{wanted.kind}", detail, 1)
        self._held.add(slot := (user_id, wanted.slot_id))
        try:
            yield
        finally:
            self._held.remove(slot)
            with suppress(Unavailable):  # Then its lease runs out.
                async with self._database.connection() as db:
                    await repository.release_slot(db, *slot)

    async def renew(self) -> None:
        if held := list(self._held):
            async with self._database.connection() as db:
                await repository.renew_slots(db, held, self._lease)

    async def forget_expired(self) -> None:
        async with self._database.connection() as db:
            await repository.forget_expired(db)
