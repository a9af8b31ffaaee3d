"""Defines where a model is, how it is doing, and what a test of it found."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from gieok_contracts.base import Contract

KEY_PREFIX = "GIEOK_KEY_"
"""Only a variable with this prefix can be named as a model's key, so that no other secret can be sent."""
MIN_CONTEXT_TOKENS, MAX_TOKENS = 1_024, 10_000_000
CHECK_SECONDS = 3_600
"""A caller waits this long for the test of one model."""

Tokens = Annotated[int, Field(ge=MIN_CONTEXT_TOKENS, le=MAX_TOKENS)]
Money = Annotated[float, Field(ge=0, le=1_000_000_000)]
Reason = Literal[
    "key",
    "region",
    "quota",
    "rate_limit",
    "context",
    "not_found",
    "unreachable",
    "timeout",
    "blocked",
    "bad_answer",
    "refused",
    "setup",
]
"""Each reason calls for another step by the operator."""
JsonMode = Literal["json_schema", "json_schema_without_bounds", "json_object", "text"]
"""These are the ways to ask for JSON, with the strictest first."""


class Rates(Contract, extra="forbid"):
    """A million tokens cost this much, in the operator's currency. Without `cached`, those cost as input."""

    input: Money
    cached: Money | None = None
    output: Money


class Endpoint(Contract):
    """An endpoint is a model on one server. It names the variable that holds its key, and never the key."""

    spec: str
    base_url: str | None = None
    key_variable: str | None = None
    context_tokens: int | None = None
    max_input_tokens: int | None = None
    cost: Rates | None = None


class ModelFault(Contract):
    reason: Reason
    message: str
    at: datetime


class ModelStatus(Contract):
    model: str
    state: Literal["unused", "ok", "cuts_prompts", "failing", "paused"]
    """It is `failing` if the latest call failed, and `paused` while calls keep away from it."""
    last_error: ModelFault | None = None
    context_tokens: int | None = None
    """This size is in force. It is null if none was set and the server has shown none."""
    context_learned: bool = False
    """True if the server turned out to hold less than was set or assumed."""
    json_mode: JsonMode = "json_schema"
    holds_thoughts: bool = False
    """True while its replies are held back until their thought ends."""

    @property
    def ok(self) -> bool:
        return self.state in ("unused", "ok")


class SummaryModelsQuery(Contract):
    """`POST /models` asks memory-writer about these models. Null stands for its default one."""

    endpoints: list[Endpoint | None]


class ModelStatuses(Contract):
    items: list[ModelStatus]


class CheckRequest(Contract):
    """`POST /check` has a service call a model for real. Without an endpoint, it takes its default one."""

    endpoint: Endpoint | None = None


class Check(Contract):
    test: Literal["reply", "memory_en", "memory_ko", "embedding"]
    ok: bool
    seconds: float
    detail: str
    """It says what came back, or what went wrong."""
    reason: Reason | None = None
    """It is set if something should change, which can be so even though the test passed."""
    advice: str | None = None


class Checks(Contract):
    model: str
    items: list[Check]
