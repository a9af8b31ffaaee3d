"""This adapter calls any server with OpenAI's chat completions, through the openai SDK."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import aclosing
from typing import Any

import aiohttp
import httpx2
import openai
from pydantic import AliasChoices, AliasPath, BaseModel, Field, ValidationError

from gieok_models.access import Access
from gieok_models.provider import Ending, OnText, Outcome, Request
from gieok_models.refusals import OptionRefused, disconnected, http_error, unreadable

FINISHES: dict[str, Ending] = {
    **dict.fromkeys(["stop", "eos", "eos_token", "end_turn", "stop_sequence"], "stop"),
    **dict.fromkeys(["length", "max_tokens", "model_length"], "length"),
    **dict.fromkeys(["content_filter", "safety", "sensitive", "refusal"], "blocked"),
}
LOW_QUOTA_SHARE = 0.1
SECONDS_OF_UNIT = {"ms": 0.001, "s": 1, "m": 60, "h": 3_600}
USUAL_RESET_SECONDS = 60


class _Message(BaseModel):
    content: str | list[Any] | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None

    @property
    def text(self) -> str:
        """Mistral sends a list of parts, of which some are thoughts."""
        if isinstance(self.content, list):
            return "".join(str(part.get("text") or "") for part in self.content if isinstance(part, dict))
        return self.content or ""


class _Choice(BaseModel):
    message: _Message | None = Field(None, validation_alias=AliasChoices("delta", "message"))
    finish_reason: str | None = None


class _Completion(BaseModel):
    """These are the fields that Gieok reads from a whole completion or from one chunk."""

    choices: list[_Choice] | None = None
    error: Any = None
    input_tokens: int | None = Field(None, validation_alias=AliasPath("usage", "prompt_tokens"))
    cached_tokens: int | None = Field(
        None,
        validation_alias=AliasChoices(
            AliasPath("usage", "prompt_tokens_details", "cached_tokens"),
            AliasPath("usage", "prompt_cache_hit_tokens"),
        ),
    )
    output_tokens: int | None = Field(None, validation_alias=AliasPath("usage", "completion_tokens"))
    thought_tokens: int | None = Field(
        None, validation_alias=AliasPath("usage", "completion_tokens_details", "reasoning_tokens")
    )


def headers_for(access: Access) -> dict[str, Any]:
    """The SDK adds headers from the environment. This keeps them from a model's own server."""
    if not access.is_own:
        return {}
    custom = (
        line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
    )
    names = (
        name for name in ("OpenAI-Organization", "OpenAI-Project", *custom) if name.lower() != "authorization"
    )
    return dict.fromkeys(filter(None, names), openai.omit) | {"Authorization": f"Bearer {access.key}"}


class OpenAICompatible:
    def __init__(self, model_id: str, access: Access) -> None:
        self.thinks = False
        self.takes_prefill = True
        self._id = model_id
        self._limit_field = "max_tokens"
        self._asks_for_usage = True
        self._client = openai.AsyncOpenAI(
            api_key=access.key,
            base_url=access.url,
            default_headers=headers_for(access),
            max_retries=0,
            timeout=openai.Timeout(None, connect=10),
            http_client=openai.DefaultAioHttpClient(
                limits=httpx2.Limits(max_connections=0, keepalive_expiry=15),  # To aiohttp, 0 is no cap.
                trust_env=httpx2.URL(access.url or "").host not in ("127.0.0.1", "::1", "localhost"),
            ),
        )

    async def generate(self, request: Request, on_text: OnText) -> Outcome:
        try:
            async with aclosing(await self._post(request)) as response:
                return await _read(response, on_text)
        except openai.APIStatusError as error:
            raise http_error(error.status_code, _said(error), error.response.headers) from None
        except openai.APIConnectionError, httpx2.HTTPError, aiohttp.ClientError:
            raise disconnected() from None
        except ValueError:
            raise unreadable() from None

    async def close(self) -> None:
        await self._client.close()

    async def _post(self, request: Request) -> httpx2.Response:
        body = self._body(request)
        try:
            # `chat.completions.create` would check every message and chunk, and take twice the CPU.
            return await self._client.post(
                "/chat/completions", body=body, cast_to=httpx2.Response, stream=True
            )
        except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
            # OpenAI's newer models refuse the old name, and many other servers silently ignore the new one.
            if "max_tokens" in body and "'max_completion_tokens' instead" in _said(error):
                self._limit_field = "max_completion_tokens"
            elif "stream_options" in body and "stream_options" in _said(error):
                self._asks_for_usage = False
            else:
                raise
            raise OptionRefused from None

    def _body(self, request: Request) -> dict[str, Any]:
        messages = [{"role": "system", "content": request.system}] if request.system else []
        messages += ({"role": line.role, "content": line.text} for line in request.lines)
        body: dict[str, Any] = {
            "model": self._id,
            "messages": messages,
            self._limit_field: request.max_tokens,
            **request.sampling,
        }
        if request.schema:
            wanted = {"name": request.schema["title"], "strict": True, "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": wanted}
        elif request.wants_json:
            body["response_format"] = {"type": "json_object"}
        if not request.stream:
            return body
        if self._asks_for_usage:
            body["stream_options"] = {"include_usage": True}
        return body | {"stream": True}


def _said(error: openai.APIStatusError) -> str:
    """Sizes, delays and a router's inner error stand beside the message, in the rest of the body."""
    return f"{error.message} {error.body}"


async def _read(response: httpx2.Response, on_text: OnText) -> Outcome:
    outcome = Outcome(strained_seconds=_strained_seconds(response.headers))
    if "text/event-stream" not in response.headers.get("content-type", ""):
        outcome.finish = "stop"
        _read_chunk((await response.aread()).decode(errors="ignore"), outcome, on_text)
        return outcome
    gave_reason = False
    async for event in httpx2.EventSource(response):
        if event.data.startswith("[DONE]"):
            outcome.finish = outcome.finish if gave_reason else "stop"
        elif event.data:
            gave_reason |= _read_chunk(event.data, outcome, on_text)
    return outcome


def _read_chunk(data: str, outcome: Outcome, on_text: OnText) -> bool:
    """Return True if the chunk says why the answer ended."""
    try:
        completion = _Completion.model_validate_json(data)
    except ValidationError:  # Python's own parser takes control characters and halves of surrogate pairs.
        completion = _Completion.model_validate(json.loads(data, strict=False))
    if error := completion.error:
        # The HTTP status was already sent, so routers and llama.cpp report a late failure in the body.
        code = error.get("code") if isinstance(error, dict) else None
        raise http_error(code if isinstance(code, int) else 500, str(error))
    if read := completion.input_tokens:
        cached = outcome.cached_tokens = completion.cached_tokens or 0
        outcome.input_tokens = read + cached if cached > read else read  # Some count the two apart.
    outcome.output_tokens = completion.output_tokens or outcome.output_tokens
    outcome.thought |= bool(completion.thought_tokens)
    ended = False
    for choice in completion.choices or ():
        message = choice.message or _Message()
        thinking = bool(message.reasoning or message.reasoning_content)
        outcome.thought |= thinking
        if message.content or thinking:
            on_text(message.text)
        ended |= bool(message.refusal or choice.finish_reason)
        if message.refusal:
            outcome.finish = "blocked"
        elif choice.finish_reason and outcome.finish != "blocked":
            outcome.finish = FINISHES.get(choice.finish_reason.lower())
    return ended


def _strained_seconds(headers: Mapping[str, str]) -> float:
    """Return the time until a quota is renewed, if the headers say that little of it is left."""
    seconds = 0.0
    for quota in ("requests", "tokens"):
        left, limit, reset = (
            headers.get(f"x-ratelimit-{part}-{quota}", "") for part in ("remaining", "limit", "reset")
        )
        if left.isdecimal() and limit.isdecimal() and int(left) < LOW_QUOTA_SHARE * int(limit):
            parts = re.findall(r"(\d+(?:\.\d+)?)(ms|s|m|h)", reset)
            until = sum(float(amount) * SECONDS_OF_UNIT[unit] for amount, unit in parts)
            seconds = max(seconds, until or USUAL_RESET_SECONDS)
    return seconds
