"""Keeps one user's indexing from taking the processor that other users' recall needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from uuid import UUID

from gieok_runtime.budgets import Budget, RecentActivity

BURST_SECONDS, SHARE = 3, 0.4
"""While others chat, a user's texts may take this long at once, and then this share of one core."""


class Pacing:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled, self._activity = enabled, RecentActivity()
        self._budget = Budget(self._activity, BURST_SECONDS, SHARE)

    def note_recall(self, user_id: UUID) -> None:
        if self._enabled:
            self._activity.record(user_id)

    def throttled_users(self) -> list[UUID]:
        return self._budget.throttled_users()

    async def rest(self, user_id: UUID) -> None:
        await self._budget.wait(user_id)

    @contextmanager
    def charging(self, user_id: UUID) -> Iterator[None]:
        began = monotonic()
        yield
        self._budget.charge(user_id, monotonic() - began)
