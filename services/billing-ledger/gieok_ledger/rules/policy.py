"""The operator's policy sets the daily grant, and how long holds and refunded gems last."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo


@dataclass(frozen=True)
class Policy:
    daily_gems: int
    time_zone: ZoneInfo
    hold_lifetime: timedelta
    refund_grace: timedelta

    def today(self, now: datetime) -> date:
        return now.astimezone(self.time_zone).date()

    def midnight_after(self, now: datetime) -> datetime:
        return start_of(self.today(now) + timedelta(days=1), self.time_zone)

    def owes_daily(self, granted_on: date | None, now: datetime) -> bool:
        return self.daily_gems > 0 and (granted_on is None or granted_on < self.today(now))


def start_of(day: date, time_zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(), time_zone).astimezone(ZoneInfo("UTC"))
