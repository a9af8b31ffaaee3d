"""A provider makes one attempt at one request. `checked` adds retries, timeouts and validation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from gieok_models.interface import FinishReason, Line

Ending = FinishReason | Literal["blocked"]


@dataclass(frozen=True)
class Request:
    system: str
    lines: Sequence[Line]
    """The roles alternate from the user's. The last line is the user's too, unless it is a prefill."""
    max_tokens: int
    """This limit includes thinking."""
    sampling: Mapping[str, float]
    stream: bool
    wants_json: bool = False
    schema: dict[str, Any] | None = None


@dataclass
class Outcome:
    finish: Ending | None = None
    """This is None if the answer broke off, or ended for a reason that is not known to be good."""
    thought: bool = False
    input_tokens: int | None = None
    cached_tokens: int = 0
    output_tokens: int | None = None
    strained_seconds: float = 0
    """The server says that little of the quota is left for this long."""


class OnText(Protocol):
    def __call__(self, text: str, /) -> None:
        """Take a piece of text. An empty piece shows that the model is still working."""


class Provider(Protocol):
    thinks: bool
    """This is true if the model is known to spend tokens on thinking."""
    takes_prefill: bool

    async def generate(self, request: Request, on_text: OnText) -> Outcome:
        """This raises only `ModelError`. Cancelling it closes the connection."""

    async def close(self) -> None: ...
