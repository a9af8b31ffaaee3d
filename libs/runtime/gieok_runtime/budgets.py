"""Shares a replica's time among its users. Work past a user's share waits."""

import asyncio
import math
from collections.abc import Callable
from time import monotonic
from uuid import UUID

from cachetools import TTLCache

ACTIVE_SECONDS = 30
MAX_DELAY_SECONDS = 20


class RecentActivity:
    """Tracks who has used this replica lately. A user who has it alone is never slowed."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._latest: UUID | None = None
        self._latest_at = self._other_at = -math.inf

    def record(self, user_id: UUID) -> None:
        if user_id != self._latest:
            self._latest, self._other_at = user_id, self._latest_at
        self._latest_at = self._clock()

    def others_active(self, user_id: UUID) -> bool:
        """Return true if anyone but this user was active in the last `ACTIVE_SECONDS`."""
        other_at = self._other_at if user_id == self._latest else self._latest_at
        return self._clock() - other_at < ACTIVE_SECONDS


class Budget:
    """Each user may keep the replica busy for `burst_seconds`, and from then on for a `share` of the time."""

    def __init__(
        self,
        activity: RecentActivity,
        burst_seconds: float,
        share: float,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self._activity, self._share, self._clock = activity, share, clock
        self._credit = burst_seconds / share
        self._paid_until = TTLCache[UUID, float](math.inf, self._credit + MAX_DELAY_SECONDS, clock)
        self._throttled: set[UUID] = set()

    def charge(self, user_id: UUID, seconds: float) -> None:
        """Record that the user's work kept the replica busy for this long."""
        now = self._clock()
        most = self._credit + (MAX_DELAY_SECONDS if self._activity.others_active(user_id) else 0)
        until = max(self._paid_until.get(user_id, now), now) + seconds / self._share
        self._paid_until[user_id] = min(until, now + most)
        if self.delay_seconds(user_id):
            self._throttled = {*self.throttled_users(), user_id}

    def delay_seconds(self, user_id: UUID) -> float:
        """Return how long the user's next piece of work must wait."""
        return max(self._paid_until.get(user_id, -math.inf) - self._clock() - self._credit, 0)

    async def wait(self, user_id: UUID) -> None:
        """Return once the user is within their share again."""
        if seconds := self.delay_seconds(user_id):
            await asyncio.sleep(seconds)

    def throttled_users(self) -> list[UUID]:
        """List the users who have used more than their share."""
        return [user_id for user_id in self._throttled if self.delay_seconds(user_id)]
