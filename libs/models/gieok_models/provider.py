"""What an adapter does: one attempt at one request. Retries, timeouts and judgement are in `checked`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from gieok_models.interface import Cause, FinishReason, Line, ModelError
from gieok_models.shaping import BOUNDS

Ending = FinishReason | Literal["blocked"]

# OpenAI names the keyword that a fine-tuned model cannot take. Gemini speaks of states, or names nothing.
SIGNS_OF_BOUNDS = (*(f"'{bound.lower()}'" for bound in BOUNDS), "too many states", "an invalid argument")


@dataclass(frozen=True)
class Request:
    system: str
    lines: Sequence[Line]
    """They alternate, and the first and the last are the user's."""
    max_tokens: int
    """Thinking included."""
    schema: dict[str, Any] | None


@dataclass
class Outcome:
    finish: Ending | None = None
    """None if the answer broke off."""
    thought: bool = False
    input_tokens: int | None = None
    output_tokens: int | None = None


class OnText(Protocol):
    def __call__(self, text: str, /) -> None:
        """Takes each piece. An empty one is a sign of life, such as a thought."""


class Provider(Protocol):
    thinks: bool
    """Whether the model is known to spend tokens on thought."""

    async def generate(self, request: Request, on_text: OnText) -> Outcome:
        """Raises only `ModelError`. Cancelling it hangs up."""

    async def close(self) -> None: ...


class Transient(ModelError):
    """Another attempt may succeed."""

    def __init__(self, cause: Cause, message: str, wait_seconds: float = 0) -> None:
        super().__init__(cause, message)
        self.wait_seconds = wait_seconds


class OptionRefused(ModelError):
    """The server refused an option that the adapter now leaves out. Ask again at once."""

    def __init__(self) -> None:
        super().__init__("rejected", "The model's server refused an option of the request.")


class BoundsRefused(ModelError):
    """The same schema may be taken without its bounds."""


def blocked() -> ModelError:
    return ModelError("blocked", "The model's safety filter blocked the answer.")


def disconnected() -> ModelError:
    return Transient("unavailable", "The model's server could not be reached, or broke off its answer.")


def unreadable() -> ModelError:
    return ModelError("malformed", "The model's server did not answer in its protocol; check its URL.")


def refusal(status: int, detail: str, retry_after: str = "") -> ModelError:
    """The error for an HTTP status. `detail` may quote the prompt, so it is searched and never repeated."""
    wait_seconds = int(retry_after) if retry_after.isdecimal() else 0
    detail = detail.lower()
    if status == 429:
        return Transient("rate_limited", "The model is over its rate limit or quota.", wait_seconds)
    if status in (408, 504):
        return Transient("timeout", f"The model's server timed out (HTTP {status}).", wait_seconds)
    if status >= 500:
        return Transient("unavailable", f"The model's server failed (HTTP {status}).", wait_seconds)
    if any(sign in detail for sign in ("content_filter", "content_policy", "moderation")):
        return blocked()
    if status in (401, 403) or "api key" in detail:
        why = "refused the API key"
    elif status == 402:
        why = "wants payment"
    elif status == 404:
        why = "does not know that model, or its URL is wrong"
    elif status == 413 or any(sign in detail for sign in ("context", "maximum number of tokens")):
        why = "found the prompt too long for the model"
    elif "response_format" in detail or "json_schema" in detail:
        why = "cannot answer in a JSON schema"
    else:
        why = "refused the request"
    kind = BoundsRefused if any(sign in detail for sign in SIGNS_OF_BOUNDS) else ModelError
    return kind("rejected", f"The model's server {why} (HTTP {status}).")
