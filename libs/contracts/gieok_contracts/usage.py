"""Defines the daily figures of model calls."""

from datetime import date
from typing import Literal
from uuid import UUID

from gieok_contracts.base import Contract

Purpose = Literal["reply", "summary", "embedding"]


class DailyTokens(Contract):
    day: date
    purpose: Purpose
    model: str
    calls: int
    failed_calls: int = 0
    """This many of the calls gave nothing that was used."""
    input_tokens: int
    cached_tokens: int = 0
    """This many of the input tokens came from the provider's cache."""
    output_tokens: int
    cost: float | None = None
    """This is in money. It is null if the model had no rates."""


class UsageRequest(Contract):
    """`POST /usage` asks memory-writer or memory-retriever for its figures. Both days are included."""

    first: date
    last: date
    time_zone: str
    user_id: UUID | None = None
    """If it is given, only this user's calls count."""


class TokenUsage(Contract):
    items: list[DailyTokens]
