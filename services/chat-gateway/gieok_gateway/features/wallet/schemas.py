from datetime import date
from typing import Annotated

from pydantic import Field, StringConstraints

from gieok_contracts.base import Service
from gieok_contracts.gems import Amount, DailySpending, Expiry, Kind, Note, Reference
from gieok_contracts.usage import DailyTokens
from gieok_gateway.base.api import Answer, Body, Page


class Purchase(Body):
    reference: Reference
    """This is the payment's id. It pays into one wallet, once."""
    amount: Amount
    expires_at: Expiry | None = None
    note: Note | None = None


class SubscriptionGrant(Body):
    subscription: Annotated[Reference, StringConstraints(max_length=240)]
    """This is the id of this user's subscription, not of the plan."""
    month: str = Field(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])$", examples=["2027-01"])
    amount: Amount
    kind: Kind = "paid"
    expires_at: Expiry | None = None
    note: Note | None = None


class UsageDay(Answer):
    day: date
    gems_spent: int
    gems_refunded: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    """The calls to models with rates cost this much money. It is null if there were none."""
    gems: list[DailySpending]
    """The rows are by reason."""
    tokens: list[DailyTokens]
    """The rows are by purpose and model."""


class UsagePage(Page[UsageDay]):
    unreachable: list[Service]
    """These services did not answer, so their calls are missing."""
