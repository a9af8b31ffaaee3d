"""What the models were asked for, day by day."""

from datetime import date
from typing import Literal

from gieok_contracts.base import Contract

Purpose = Literal["reply", "summary", "embedding"]


class DailyTokens(Contract):
    day: date
    purpose: Purpose
    model: str
    calls: int
    failed_calls: int = 0
    """Those of the calls that gave nothing that was used."""
    input_tokens: int
    output_tokens: int


class UsageRequest(Contract):
    """`POST /usage` on memory-writer and memory-retriever. Both days are included."""

    first: date
    last: date
    time_zone: str


class TokenUsage(Contract):
    items: list[DailyTokens]
