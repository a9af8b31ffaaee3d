"""The rest of Gieok uses a language model only through these types."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from pydantic import BaseModel

from gieok_contracts.base import Role
from gieok_contracts.models import ModelStatus, Reason
from gieok_models.filters import FilterChain
from gieok_models.state import ModelState

FinishReason = Literal["stop", "length"]
Cause = Literal[
    "blocked", "empty", "truncated", "malformed", "rate_limited", "timeout", "unavailable", "rejected"
]
USUAL_REASONS: Mapping[Cause, Reason] = {
    "blocked": "blocked",
    "rate_limited": "rate_limit",
    "timeout": "timeout",
    "unavailable": "unreachable",
    "rejected": "refused",
}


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
    sampling: Mapping[str, float] = frozendict()
    """These settings go by OpenAI's names. One that the server refuses is left out."""
    prefill: str = ""
    """The answer goes on from these words, and does not repeat them."""

    @property
    def texts(self) -> list[str]:
        return [self.system, *(line.text for line in self.lines), self.prefill]


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    """This many of the input tokens came from the provider's cache."""
    cost: float | None = None
    """This is in money. It is None if the model has no rates."""


@dataclass(frozen=True)
class Restart:
    """A stream yields this when all its text so far turns out to be a thought."""


@dataclass(frozen=True)
class Finish:
    """A stream yields this as its last item."""

    reason: FinishReason
    """It is "length" if a token limit cut the reply off, and "stop" if the model or a filter ended it."""
    usage: Usage
    overflow: TooLong | None = None
    """It is set if the server cut the prompt or the reply to fit its context."""


class ModelError(Exception):
    """The model gave no usable answer. The message is one sentence, safe to show and to log."""

    def __init__(
        self, cause: Cause, message: str, reason: Reason | None = None, wait_seconds: float = 0
    ) -> None:
        super().__init__(message)
        self.cause = cause
        self.reason: Reason = reason or USUAL_REASONS.get(cause, "bad_answer")
        self.wait_seconds = wait_seconds
        """The server has asked not to be called for this long."""


class TooLong(ModelError):
    """The prompt does not fit the model. One of `room` estimated tokens should."""

    def __init__(self, room: int) -> None:
        super().__init__("rejected", "The prompt is too long for the model's context.", "context")
        self.room = room


class Observer(Protocol):
    """An observer is told of every request to the model's server, retries included."""

    async def starting(self, model: str, input_tokens: int) -> None:
        """If this raises, the request is not sent and the caller gets the error."""

    def ended(self, usage: Usage) -> None:
        """Tokens that the server did not report are estimated. A rejected request used none."""


class Model(Protocol):
    name: str
    state: ModelState

    @property
    def status(self) -> ModelStatus: ...

    def room(self, answer_tokens: int, sample: Sequence[str] = ()) -> int:
        """Return how many estimated tokens a prompt may have, if its text is like that of `sample`."""

    def stream(
        self, prompt: Prompt, observer: Observer | None = None, filters: FilterChain | None = None
    ) -> AsyncGenerator[str | Restart | Finish]:
        """Yield the pieces of a reply, and then a `Finish`. This raises only `ModelError`.

        Thoughts are removed first, and a reply that is then blank is an error. The rest goes through
        `filters`. If the stream fails or is closed early, the caller flushes them for the text they hold.
        """

    async def structured[Answer: BaseModel](
        self, prompt: Prompt, schema: type[Answer], observer: Observer | None = None
    ) -> tuple[Answer, Usage]:
        """Return one answer in the shape of `schema`. This raises only `ModelError`."""

    async def close(self) -> None: ...
