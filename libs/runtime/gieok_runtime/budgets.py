"""Shares a replica's time among its users. Work past a user's share waits."""

import math
from collections.abc import Callable
from time import monotonic
from uuid import UUID

from cachetools import TTLCache

COMPANY_SECONDS = 30
LONGEST_REST_SECONDS = 20


class Company:
    """Knows whether a user has the replica to themselves. Someone who does is never slowed."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._latest: UUID | None = None
        self._latest_at = self._other_at = -math.inf

    def saw(self, user_id: UUID) -> None:
        if user_id != self._latest:
            self._latest, self._other_at = user_id, self._latest_at
        self._latest_at = self._clock()

    def has(self, user_id: UUID) -> bool:
        return (
            self._clock() - (self._other_at if user_id == self._latest else self._latest_at) < COMPANY_SECONDS
        )


class Budget:
    """Each user may keep the replica busy for `burst_seconds`, and from then on for a `share` of the time."""

    def __init__(
        self, company: Company, burst_seconds: float, share: float, clock: Callable[[], float] = monotonic
    ) -> None:
        self._company, self._share, self._clock = company, share, clock
        self._credit = burst_seconds / share
        self._paid_until = TTLCache[UUID, float](math.inf, self._credit + LONGEST_REST_SECONDS, clock)
        self._debtors: set[UUID] = set()

    def charge(self, user_id: UUID, seconds: float) -> None:
        now = self._clock()
        most = self._credit + (LONGEST_REST_SECONDS if self._company.has(user_id) else 0)
        until = max(self._paid_until.get(user_id, now), now) + seconds / self._share
        self._paid_until[user_id] = min(until, now + most)
        if self.rest_seconds(user_id):
            self._debtors = {*self.resting(), user_id}

    def rest_seconds(self, user_id: UUID) -> float:
        return max(self._paid_until.get(user_id, -math.inf) - self._clock() - self._credit, 0)

    def resting(self) -> list[UUID]:
        """List the users who are past their share."""
        return [user_id for user_id in self._debtors if self.rest_seconds(user_id)]
