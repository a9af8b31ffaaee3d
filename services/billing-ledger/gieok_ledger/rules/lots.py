"""A lot holds gems of one kind and expiry. This module decides which lots are spent first."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import get_args
from uuid import UUID

from gieok_contracts.gems import Kind, Portion

KINDS: tuple[Kind, ...] = get_args(Kind)
NEVER = datetime.max.replace(tzinfo=UTC)

Rank = tuple[int, datetime, UUID]


@dataclass(slots=True)
class Lot:
    id: UUID
    grant_id: UUID
    kind: Kind
    expires_at: datetime | None
    remaining: int = 0
    revoked: bool = False

    @property
    def rank(self) -> Rank:
        """Daily gems go first, then free, then paid. Ties go by expiry, and then by age."""
        return KINDS.index(self.kind), self.expires_at or NEVER, self.id

    def expired(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now

    def portion(self, amount: int) -> Portion:
        return Portion(lot_id=self.id, kind=self.kind, expires_at=self.expires_at, amount=amount)


def draw(lots: Iterable[Lot], amount: int) -> list[Portion]:
    """Return portions for as much of `amount` as the lots have."""
    portions = []
    for lot in sorted(lots, key=lambda lot: lot.rank):
        if taken := min(lot.remaining, amount):
            portions.append(lot.portion(taken))
            amount -= taken
    return portions


def split(portions: Iterable[Portion], amount: int) -> tuple[list[Portion], list[Portion]]:
    """Return the first `amount` gems, and the rest."""
    first, rest = [], []
    for portion in portions:
        taken = min(portion.amount, amount)
        amount -= taken
        if taken:
            first.append(portion.model_copy(update={"amount": taken}))
        if taken < portion.amount:
            rest.append(portion.model_copy(update={"amount": portion.amount - taken}))
    return first, rest


def total(portions: Iterable[Portion]) -> int:
    return sum(portion.amount for portion in portions)
