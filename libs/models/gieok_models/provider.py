"""A provider makes one attempt at one request. `checked` adds retries, timeouts and validation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from gieok_models.interface import Cause, FinishReason, Line, ModelError
from gieok_models.shaping import BOUNDS

Ending = FinishReason | Literal["blocked"]

# These mark an error about a schema's bounds. OpenAI names the keyword, and Gemini is vaguer.
BOUNDS_MARKERS = (*(f"'{bound.lower()}'" for bound in BOUNDS), "too many states", "an invalid argument")


@dataclass(frozen=True)
class Request:
    system: str
    lines: Sequence[Line]
    """The roles alternate, and the first and the last line are the user's."""
    max_tokens: int
    """This limit includes thinking."""
    schema: dict[str, Any] | None


@dataclass
class Outcome:
    finish: Ending | None = None
    """This is None if the answer broke off."""
    thought: bool = False
    input_tokens: int | None = None
    output_tokens: int | None = None


class OnText(Protocol):
    def __call__(self, text: str, /) -> None:
        """Take a piece of text. An empty piece shows that the model is still working."""


class Provider(Protocol):
    thinks: bool
    """This is true if the model is known to spend tokens on thinking."""

    async def generate(self, request: Request, on_text: OnText) -> Outcome:
        """This raises only `ModelError`. Cancelling it closes the connection."""

    async def close(self) -> None: ...


class TransientError(ModelError):
    """Another attempt may succeed."""

    def __init__(self, cause: Cause, message: str, wait_seconds: float = 0) -> None:
        super().__init__(cause, message)
        self.wait_seconds = wait_seconds


class OptionRefused(ModelError):
    """The server refused an option that the adapter now leaves out. Ask again at once."""

    def __init__(self) -> None:
        super().__init__("rejected", "The model's server refused an option of the request.")


class BoundsRefused(ModelError):
    """The server may accept the same schema without its bounds."""


def blocked() -> ModelError:
    return ModelError("blocked", "The model's safety filter blocked the answer.")


def disconnected() -> ModelError:
    return TransientError("unavailable", "The model's server could not be reached, or broke off its answer.")


def unreadable() -> ModelError:
    return ModelError("malformed", "The model's server did not answer in its protocol; check its URL.")


def http_error(status: int, detail: str, retry_after: str = "") -> ModelError:
    """Return the error for an HTTP status. `detail` may quote the prompt, so it is never repeated."""
    wait_seconds = int(retry_after) if retry_after.isdecimal() else 0
    detail = detail.lower()
    if status == 429:
        return TransientError("rate_limited", "The model is over its rate limit or quota.", wait_seconds)
    if status in (408, 504):
        return TransientError("timeout", f"The model's server timed out (HTTP {status}).", wait_seconds)
    if status >= 500:
        return TransientError("unavailable", f"The model's server failed (HTTP {status}).", wait_seconds)
    if any(marker in detail for marker in ("content_filter", "content_policy", "moderation")):
        return blocked()
    if status in (401, 403) or "api key" in detail:
        why = "refused the API key"
    elif status == 402:
        why = "wants payment"
    elif status == 404:
        why = "does not know that model, or its URL is wrong"
    elif status == 413 or any(marker in detail for marker in ("context", "maximum number of tokens")):
        why = "found the prompt too long for the model"
    elif "response_format" in detail or "json_schema" in detail:
        why = "cannot answer in a JSON schema"
    else:
        why = "refused the request"
    kind = BoundsRefused if any(marker in detail for marker in BOUNDS_MARKERS) else ModelError
    return kind("rejected", f"The model's server {why} (HTTP {status}).")
