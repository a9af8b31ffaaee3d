"""The rest of Gieok uses a language model only through these types."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from pydantic import BaseModel

from gieok_contracts.base import Role
from gieok_models.filters import FilterChain

FinishReason = Literal["stop", "length"]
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
    """The roles may come in any order. The last line is the user's."""
    max_tokens: int
    """This limits the visible answer. Thinking gets tokens of its own."""

    @property
    def texts(self) -> list[str]:
        return [self.system, *(line.text for line in self.lines)]


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Finish:
    """A stream yields this as its last item."""

    reason: FinishReason
    """It is "length" if a token limit cut the reply off, and "stop" if the model or a filter ended it."""
    usage: Usage


class ModelError(Exception):
    """The model gave no usable answer. The message is one sentence, safe to show and to log."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class Observer(Protocol):
    """An observer is told of every request to the model's server, retries included."""

    async def starting(self, model: str, input_tokens: int) -> None:
        """If this raises, the request is not sent and the caller gets the error."""

    def ended(self, input_tokens: int, output_tokens: int) -> None:
        """Tokens that the server did not report are estimated. A rejected request used none."""


class Model(Protocol):
    name: str

    def stream(
        self, prompt: Prompt, observer: Observer | None = None, filters: FilterChain | None = None
    ) -> AsyncGenerator[str | Finish]:
        """Yield the pieces of a reply, and then a `Finish`. This raises only `ModelError`.

        Thoughts are removed first, and a reply that is then blank is an error. The rest goes through
        `filters`. If the stream fails or is closed early, the caller flushes them for the text they hold.
        """

    async def structured[Answer: BaseModel](
        self, prompt: Prompt, schema: type[Answer], observer: Observer | None = None
    ) -> tuple[Answer, Usage]:
        """Return one answer in the shape of `schema`. This raises only `ModelError`."""

    async def close(self) -> None: ...
