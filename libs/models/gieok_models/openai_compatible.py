"""This adapter calls any server with OpenAI's chat completions, through the openai SDK."""

from contextlib import aclosing
from typing import Any

import aiohttp
import httpx2
import openai
from pydantic import AliasChoices, AliasPath, BaseModel, Field

from gieok_models.provider import (
    Ending,
    OnText,
    OptionRefused,
    Outcome,
    Request,
    disconnected,
    http_error,
    unreadable,
)

FINISHES: dict[str, Ending] = {"length": "length", "content_filter": "blocked"}


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None


class _Choice(BaseModel):
    message: _Message | None = Field(None, validation_alias=AliasChoices("delta", "message"))
    finish_reason: str | None = None


class _Completion(BaseModel):
    """These are the fields that Gieok reads from a whole completion or from one chunk."""

    choices: list[_Choice] | None = None
    error: Any = None
    input_tokens: int | None = Field(None, validation_alias=AliasPath("usage", "prompt_tokens"))
    output_tokens: int | None = Field(None, validation_alias=AliasPath("usage", "completion_tokens"))
    thought_tokens: int | None = Field(
        None, validation_alias=AliasPath("usage", "completion_tokens_details", "reasoning_tokens")
    )


class OpenAICompatible:
    def __init__(self, model_id: str, key: str | None, url: str) -> None:
        self.thinks = False
        self._id = model_id
        self._limit_field = "max_tokens"
        self._asks_for_usage = True
        self._client = openai.AsyncOpenAI(
            # Given no key, the SDK would send the environment's to whatever server this is.
            api_key=key or "none",
            base_url=url,
            max_retries=0,
            timeout=openai.Timeout(None, connect=10),
            http_client=openai.DefaultAioHttpClient(
                limits=httpx2.Limits(max_connections=0, keepalive_expiry=15),  # To aiohttp, 0 is no cap.
                trust_env=httpx2.URL(url).host not in ("127.0.0.1", "::1", "localhost"),
            ),
        )

    async def generate(self, request: Request, on_text: OnText) -> Outcome:
        try:
            async with aclosing(await self._post(request)) as response:
                return await _read(response, on_text)
        except openai.APIStatusError as error:
            retry_after = error.response.headers.get("retry-after", "")
            raise http_error(error.status_code, error.message, retry_after) from None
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
            if "max_tokens" in body and "'max_completion_tokens' instead" in error.message:
                self._limit_field = "max_completion_tokens"
            elif "stream_options" in body and "stream_options" in error.message:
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
        }
        if request.schema:
            wanted = {"name": request.schema["title"], "strict": True, "schema": request.schema}
            return body | {"response_format": {"type": "json_schema", "json_schema": wanted}}
        if self._asks_for_usage:
            body["stream_options"] = {"include_usage": True}
        return body | {"stream": True}


async def _read(response: httpx2.Response, on_text: OnText) -> Outcome:
    if "text/event-stream" not in response.headers.get("content-type", ""):
        outcome = Outcome("stop")
        _read_chunk(await response.aread(), outcome, on_text)
        return outcome
    outcome = Outcome()
    async for event in httpx2.EventSource(response):
        if event.data.startswith("[DONE]"):
            outcome.finish = outcome.finish or "stop"
        elif event.data:
            _read_chunk(event.data, outcome, on_text)
    return outcome


def _read_chunk(data: str | bytes, outcome: Outcome, on_text: OnText) -> None:
    completion = _Completion.model_validate_json(data)
    if error := completion.error:
        # The HTTP status was already sent, so routers and llama.cpp report a late failure in the body.
        code = error.get("code") if isinstance(error, dict) else None
        raise http_error(code if isinstance(code, int) else 500, str(error))
    outcome.input_tokens = completion.input_tokens or outcome.input_tokens
    outcome.output_tokens = completion.output_tokens or outcome.output_tokens
    outcome.thought |= bool(completion.thought_tokens)
    for choice in completion.choices or ():
        message = choice.message or _Message()
        thinking = bool(message.reasoning or message.reasoning_content)
        outcome.thought |= thinking
        if message.content or thinking:
            on_text(message.content or "")
        if choice.finish_reason == "error":
            raise disconnected()
        if message.refusal:
            outcome.finish = "blocked"
        elif choice.finish_reason and outcome.finish != "blocked":
            outcome.finish = FINISHES.get(choice.finish_reason, "stop")
