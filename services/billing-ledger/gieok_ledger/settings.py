from datetime import timedelta
from zoneinfo import ZoneInfo

from pydantic import Field

from gieok_contracts.gems import MAX_AMOUNT
from gieok_ledger.rules.terms import Terms
from gieok_runtime.settings import ServiceSettings

YEAR_SECONDS = 366 * 86_400


class Settings(ServiceSettings):
    daily_gems: int = Field(1000, ge=0, le=MAX_AMOUNT)
    """What each user gets for the day. 0 turns the daily grant off."""
    daily_time_zone: ZoneInfo = ZoneInfo("UTC")
    hold_seconds: float = Field(3600, gt=0, le=YEAR_SECONDS)
    refund_grace_seconds: float = Field(3 * 86_400, gt=0, le=YEAR_SECONDS)
    """How long refunded gems last if their lot has expired."""
    expiry_sweep_seconds: float = Field(30, gt=0)

    @property
    def terms(self) -> Terms:
        return Terms(
            daily_gems=self.daily_gems,
            time_zone=self.daily_time_zone,
            hold_lasts=timedelta(seconds=self.hold_seconds),
            refund_grace=timedelta(seconds=self.refund_grace_seconds),
        )
