"""These are the ledger's settings."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from pydantic import Field

from gieok_contracts.gems import MAX_AMOUNT
from gieok_ledger.rules.policy import Policy
from gieok_runtime.settings import ServiceSettings

YEAR_SECONDS = 366 * 86_400


class Settings(ServiceSettings):
    daily_gems: int = Field(1000, ge=0, le=MAX_AMOUNT)
    """Each user gets this many gems a day. 0 turns the daily grant off."""
    daily_time_zone: ZoneInfo = ZoneInfo("UTC")
    hold_seconds: float = Field(3600, gt=0, le=YEAR_SECONDS)
    refund_grace_seconds: float = Field(3 * 86_400, gt=0, le=YEAR_SECONDS)
    """Refunded gems last this long if their lot has expired."""
    expiry_sweep_seconds: float = Field(30, gt=0)

    @property
    def policy(self) -> Policy:
        return Policy(
            daily_gems=self.daily_gems,
            time_zone=self.daily_time_zone,
            hold_lifetime=timedelta(seconds=self.hold_seconds),
            refund_grace=timedelta(seconds=self.refund_grace_seconds),
        )
