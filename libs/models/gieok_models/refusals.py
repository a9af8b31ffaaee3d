"""Turns a server's error into one of ours. Its words may quote the prompt, so they are never repeated."""

import re
from collections.abc import Mapping
from contextlib import suppress

from gieok_contracts.models import Reason
from gieok_models.interface import ModelError

TOO_LONG = re.compile(
    r"context[ _](?:length|size|window|limit)|maximum context|(?:prompt|input) is too long|prompt too long"
    r"|maximum number of tokens|too many (?:input )?tokens|max(?:imum)?[ _](?:prompt|model)[ _]len"
    r"|reduce the length"
)
# The first pattern that matches counts. They are those of llama.cpp, of OpenAI, DeepSeek, OpenRouter and
# vLLM, of Anthropic, of Gemini, and of others.
CONTEXT_SIZES = (
    r"n_ctx\W+(\d+)",
    r"maximum (?:context|prompt) length (?:is|of) (\d+)",
    r"\d+ tokens > (\d+) maximum",
    r"number of tokens allowed \(?(\d+)",
    r"context (?:length|size|window)(?: of| is)?(?: only)? \(?(\d+)|\blimit (?:of )?(\d+)",
)
PROMPT_SIZES = (
    r"n_prompt_tokens\W+(\d+)",
    r"(\d+) (?:in the messages|of text input|input tokens)|messages resulted in (\d+)",
    r"(\d+) tokens > \d+ maximum",
    r"input token count \((\d+)",
)
ANSWER_SIZES = (
    r"at most (\d+) completion tokens",
    r"range of max_tokens is \[1, (\d+)",
    r"max_tokens: \d+ > (\d+)",
)
RETRY_DELAY = re.compile(r"retrydelay\W+(\d+(?:\.\d+)?)s")
REGION = re.compile(r"location is not supported|unsupported_country|(?:in|from) your (?:region|country)")
QUOTA = re.compile(r"insufficient[_ ](?:quota|balance|credits)|credit balance|per[ -]?day")
BLOCKED = re.compile(r"content_filter|content_policy|moderation|content exists risk")
UNSUPPORTED = re.compile(
    r"unsupported param|not support|unknown|unrecognized|not permitted|not enabled|deprecated"
    r"|only the default"
)
PREFILL = re.compile(r"prefill|prefix|last (?:message|role|turn)|final (?:message|assistant)|end with a user")
SAMPLING_WORDS = {
    "temperature": "temperature",
    "top_p": "top_?p",
    "top_k": "top_?k",
    "min_p": "min_?p",
    "frequency_penalty": r"frequency_?penalty|\bpenalty",
    "presence_penalty": r"presence_?penalty|\bpenalty",
    "repetition_penalty": "repetition_?penalty",
    "seed": r"\bseed",
}


class TransientError(ModelError):
    """Another attempt may succeed."""


class OptionRefused(ModelError):
    """The server refused an option that the adapter now leaves out. Ask again at once."""

    def __init__(self) -> None:
        super().__init__("rejected", "The model's server refused an option of the request.")


class ContextExceeded(ModelError):
    def __init__(self, status: int, detail: str) -> None:
        message = f"The model's server found the prompt too long for the model (HTTP {status})."
        super().__init__("rejected", message, "context")
        self.context_tokens = _number(CONTEXT_SIZES, detail)
        self.prompt_tokens = _number(PROMPT_SIZES, detail)


class BadRequest(ModelError):
    """The server may take the same prompt with other options. These are the ones that it named."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__("rejected", f"The model's server refused the request (HTTP {status}).")
        self.sampling = {name for name, word in SAMPLING_WORDS.items() if re.search(word, detail)}
        self.unsupported = bool(UNSUPPORTED.search(detail))
        """False if only this request's value may be at fault."""
        self.prefill = bool(PREFILL.search(detail))
        self.answer_tokens = _number(ANSWER_SIZES, detail)


def blocked() -> ModelError:
    return ModelError("blocked", "The model's safety filter blocked the answer.")


def disconnected() -> ModelError:
    return TransientError("unavailable", "The model's server could not be reached, or broke off its answer.")


def unreadable() -> ModelError:
    message = "The model's server did not answer in its protocol; check its URL."
    return ModelError("malformed", message, "not_found")


def http_error(status: int, detail: str, headers: Mapping[str, str] = frozendict()) -> ModelError:
    detail = detail.lower()
    wait = _wait_seconds(detail, headers)

    def rejected(reason: Reason, why: str) -> ModelError:
        return ModelError("rejected", f"The model's server {why} (HTTP {status}).", reason)

    if status == 429 and QUOTA.search(detail):
        return ModelError("rate_limited", "The model's quota or credit is used up.", "quota", wait)
    if status == 429 and "request too large" in detail:
        return ContextExceeded(status, detail)
    if status == 429:
        return TransientError("rate_limited", "The model is over its rate limit or quota.", None, wait)
    if status < 500 and BLOCKED.search(detail):  # This comes first, because it may quote the user's words.
        return blocked()
    # Some servers send this as a 500. Without a size, that is llama.cpp's slots filling their shared cache.
    if status == 413 or (TOO_LONG.search(detail) and (status < 500 or _number(CONTEXT_SIZES, detail))):
        return ContextExceeded(status, detail)
    if status in (408, 504):
        return TransientError("timeout", f"The model's server timed out (HTTP {status}).", None, wait)
    if status >= 500:
        return TransientError("unavailable", f"The model's server failed (HTTP {status}).", None, wait)
    if status == 451 or REGION.search(detail):
        return rejected("region", "does not serve this region")
    if status == 402 or QUOTA.search(detail):
        return rejected("quota", "wants payment, as the quota or credit is used up")
    if status in (401, 403) or "api key" in detail:
        return rejected("key", "refused the API key")
    # OpenRouter answers 404 when none of a model's routes takes the parameters.
    if (status == 404 and "parameters" not in detail) or re.search(r"model not exist|valid model", detail):
        return rejected("not_found", "does not know that model, or its URL is wrong")
    return BadRequest(status, detail)


def _wait_seconds(detail: str, headers: Mapping[str, str]) -> float:
    """Gemini gives its delay in the body, and others in a header."""
    if found := RETRY_DELAY.search(detail):
        return float(found[1])
    with suppress(ValueError):
        return max(0, float(headers.get("retry-after", "")))
    return 0


def _number(patterns: tuple[str, ...], detail: str) -> int | None:
    detail = re.sub(r"(?<=\d),(?=\d{3}\b)", "", detail)
    found = next(filter(None, (re.search(pattern, detail) for pattern in patterns)), None)
    return int(next(filter(None, found.groups()))[:9]) if found else None
