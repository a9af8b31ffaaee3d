"""Defines the requests to billing-ledger. The gateway's admin API passes most of them on unchanged."""

from datetime import UTC, date, datetime
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from gieok_contracts.base import Contract

MAX_AMOUNT = 10**12
MAX_QUANTITY = 10**6
REASON_PATTERN = r"^[a-z][a-z0-9_.-]{0,63}$"
TOO_LATE = "too_late"
"""The ledger refuses a request with this code if it reaches it after the `deadline` in its query."""

Kind = Literal["daily", "free", "paid"]
EntryType = Literal["grant", "hold", "spend", "release", "expire", "refund", "revoke", "write_off"]
HoldState = Literal["open", "spent", "released", "expired", "cancelled"]


def _in_utc(moment: datetime) -> datetime:
    if not 1970 <= moment.year < 2200:
        raise ValueError("must be in the future, and before the year 2200")
    return moment.astimezone(UTC)


def _require_number(value: object) -> object:
    if isinstance(value, bool | str):  # Litestar overrides `strict`, and pydantic would read true as 1.
        raise ValueError("must be a whole number")
    return value


NumbersOnly = BeforeValidator(_require_number)
Amount = Annotated[int, Field(ge=1, le=MAX_AMOUNT), NumbersOnly]
Quantity = Annotated[int, Field(ge=1, le=MAX_QUANTITY), NumbersOnly]
Expiry = Annotated[AwareDatetime, AfterValidator(_in_utc)]
Reason = Annotated[str, StringConstraints(pattern=REASON_PATTERN)]
Reference = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=255, pattern=r"^[^\x00-\x1f]*$")
]
Note = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000, pattern=r"^[^\x00]*$")
]


class HoldRequest(Contract):
    """`POST /holds` reserves gems. With too few, it answers 402 with `required` and `current`."""

    id: UUID
    user_id: UUID
    reason: Reason
    quantity: Quantity = 1
    """This many units are held, each at the reason's price."""
    max_price: int | None = None
    """The user was shown this price for a unit. If it has risen, the answer is 409 with `price`."""


class Hold(Contract):
    id: UUID
    amount: int
    """A free action holds 0. Nothing is stored for it, and it needs no spend or release."""


class Price(Contract):
    reason: str
    amount: int


class PriceList(Contract):
    """`GET /prices` lists the price of each reason."""

    items: list[Price]


class PriceChange(Contract):
    number: int
    at: datetime
    reason: str
    previous: int | None
    amount: int


class PriceChanges(Contract):
    """The newest change comes first."""

    items: list[PriceChange]
    next: str | None


class Portion(Contract):
    """A portion is a number of gems from one lot."""

    lot_id: UUID
    kind: Kind
    expires_at: datetime | None
    amount: int


class Entry(Contract):
    number: int
    """It counts the wallet's entries from 1, with no gap."""
    at: datetime
    type: EntryType
    reason: str
    amount: int
    change: int
    """The entry added this to the balance.

    Spending a hold adds 0, since its gems left when they were held.
    """
    balance_after: int
    held_after: int
    lots: list[Portion]
    by_operator: bool
    """It is true if the entry was made through the admin API."""
    hold_id: UUID | None = None
    grant_id: UUID | None = None
    reference: str | None = None
    note: str | None = None
    """Only the operator sees the note."""


class Statement(Contract):
    """The newest entry comes first."""

    items: list[Entry]
    next: str | None


class Expiring(Contract):
    kind: Kind
    amount: int
    expires_at: datetime


class GemsByKind(Contract):
    daily: int
    free: int
    paid: int


class Balance(Contract):
    balance: int
    """This many gems can be spent now."""
    held: int
    """Open holds reserve this many gems."""
    by_kind: GemsByKind
    expiring: list[Expiring]
    """These are the next 100 lots to expire, soonest first."""


class HoldStatus(Contract):
    id: UUID
    state: HoldState
    reason: str
    quantity: int
    amount: int
    spent: int
    written_off: int
    refunded: int
    expires_at: datetime


class DailySpending(Contract):
    day: date
    reason: str
    actions: int
    spent: int
    refunded: int
    written_off: int


class Spending(Contract):
    items: list[DailySpending]


class OperatorRequest(Contract):
    """An operator sends this. Money is at stake, so a misspelt field is an error."""

    model_config = ConfigDict(extra="forbid")


class NewPrice(OperatorRequest):
    amount: Annotated[int, Field(ge=0, le=MAX_AMOUNT), NumbersOnly]
    """This is the price of one unit. 0 makes the action free."""


class NewGrant(OperatorRequest):
    kind: Kind
    amount: Amount
    expires_at: Expiry | None = None
    """Without it, daily gems last until midnight and the others for ever."""
    reason: Reason = "grant"
    reference: Reference | None = None
    """A reference is granted once to this wallet and, if the gems are paid, to no other."""
    note: Note | None = None


class NewAdjustment(OperatorRequest):
    amount: Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT), NumbersOnly]
    """This many gems are added or, if it is negative, taken away."""
    note: Note
    """The note gives the reason for the adjustment."""
    kind: Kind | None = None
    """Without it, gems are added as free ones and taken in the order of spending."""
    reference: Reference | None = None

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.amount:
            raise ValueError("an adjustment's amount cannot be 0")
        return self


class NewRevocation(OperatorRequest):
    grant_id: UUID | None = None
    reference: Reference | None = None
    """It names the grant by its reference, in place of its id."""
    reason: Reason = "chargeback"
    note: Note | None = None

    @model_validator(mode="after")
    def _names_one_grant(self) -> Self:
        if (self.grant_id is None) == (self.reference is None):
            raise ValueError("name the grant by either grant_id or reference")
        return self


class NewHold(OperatorRequest):
    reason: Reason
    quantity: Quantity = 1
    reference: Reference | None = None
    note: Note | None = None


class NewSpend(OperatorRequest):
    quantity: Quantity | None = None
    """This many units were used, if fewer than were held. The rest is released."""


class NewRefund(OperatorRequest):
    amount: Amount | None = None
    """Without it, all that was spent is refunded."""
    note: Note | None = None
