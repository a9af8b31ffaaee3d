"""Keeps one user's indexing from taking the processor that other users' recall needs."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from uuid import UUID

from gieok_runtime.budgets import Budget, Company

BURST_SECONDS, SHARE = 3, 0.4
"""While others chat, a user's texts may take this long at once, and then this share of one core."""


class Pacing:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled, self._company = enabled, Company()
        self._budget = Budget(self._company, BURST_SECONDS, SHARE)

    def note_recall(self, user_id: UUID) -> None:
        if self._enabled:
            self._company.saw(user_id)

    def resting(self) -> list[UUID]:
        return self._budget.resting()

    async def rest(self, user_id: UUID) -> None:
        await asyncio.sleep(self._budget.rest_seconds(user_id))

    @contextmanager
    def charging(self, user_id: UUID) -> Iterator[None]:
        began = monotonic()
        yield
        self._budget.charge(user_id, monotonic() - began)
