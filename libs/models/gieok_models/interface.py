"""What a language model is to the rest of Gieok."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from pydantic import BaseModel

from gieok_contracts.base import Role
from gieok_models.tokens import estimate_tokens

Cause = Literal[
    "blocked", "empty", "truncated", "malformed", "rate_limited", "timeout", "unavailable", "rejected"
]


@dataclass(frozen=True)
class Line:
    role: Role
    text: str


@dataclass(frozen=True)
class Prompt:
    system: str
    lines: Sequence[Line]
    """In any order of roles. The last is the user's."""
    max_tokens: int
    """For the visible answer."""

    @property
    def estimated_tokens(self) -> int:
        return estimate_tokens(self.system) + sum(estimate_tokens(line.text) for line in self.lines)


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0


class ModelError(Exception):
    """The model gave no usable answer. The message is one sentence, safe to show and to log."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class Observer(Protocol):
    """It hears of every request to the model's server, retries included."""

    async def starting(self, model: str, input_tokens: int) -> None:
        """Raising keeps the request from being sent, and the error passes through to the caller."""

    def ended(self, input_tokens: int, output_tokens: int) -> None:
        """Tokens that the server did not report are estimated. A request that it turned away used none."""


class Model(Protocol):
    name: str

    def stream(self, prompt: Prompt, observer: Observer | None = None) -> AsyncGenerator[str | Usage]:
        """Pieces of a reply that is not blank, then its usage. Raises only `ModelError`."""

    async def structured[Answer: BaseModel](
        self, prompt: Prompt, schema: type[Answer], observer: Observer | None = None
    ) -> tuple[Answer, Usage]:
        """One answer in the shape of `schema`. Raises only `ModelError`."""

    async def close(self) -> None: ...
