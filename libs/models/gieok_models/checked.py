"""`CheckedModel` wraps a provider, and gives a usable answer in time or raises a `ModelError`."""

import asyncio
import random
import re
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from gieok_models.filters import FilterChain
from gieok_models.interface import Finish, FinishReason, ModelError, Observer, Prompt, Usage
from gieok_models.metering import MeteredCall
from gieok_models.provider import (
    BoundsRefused,
    OnText,
    OptionRefused,
    Provider,
    Request,
    TransientError,
    blocked,
    disconnected,
)
from gieok_models.settings import ModelSettings
from gieok_models.shaping import alternate_roles, strict_schema, without_bounds
from gieok_models.thoughts import ThoughtFilter
from gieok_models.tokens import estimate_tokens

THINKING_TOKENS = 4096
LONGEST_REPLY_TOKENS = 100_000
LONGEST_RETRY_WAIT_SECONDS = 5
ESCAPED_NUL = re.compile(r"(\\\\)|\\u0000")


@dataclass(frozen=True)
class Timeouts:
    first_token_seconds: float
    between_tokens_seconds: float
    answer_seconds: float
    retry_seconds: tuple[float, ...]

    @classmethod
    def of(cls, settings: ModelSettings, times: float = 1) -> Self:
        return cls(
            settings.model_first_token_seconds * times,
            settings.model_between_tokens_seconds * times,
            settings.model_answer_seconds * times,
            settings.model_retry_seconds,
        )


class CheckedModel:
    def __init__(self, name: str, provider: Provider, timeouts: Timeouts) -> None:
        self.name = name
        self._provider = provider
        self._timeouts = timeouts
        self._takes_bounds = True

    async def stream(
        self, prompt: Prompt, observer: Observer | None = None, filters: FilterChain | None = None
    ) -> AsyncGenerator[str | Finish]:
        # A task does the reading. Cancelling it closes the connection, which closing google-genai's nested
        # generators does not do. It also keeps a slow consumer from using up the model's timeouts.
        call, chain = MeteredCall(self.name, self._provider, prompt, observer), filters or FilterChain()
        pieces: asyncio.Queue[str | None] = asyncio.Queue()
        reading = asyncio.create_task(self._read(call, pieces.put_nowait))
        reading.add_done_callback(lambda _: pieces.put_nowait(None))
        tokens, too_long = 0, False
        try:
            # The filters run on this side of the queue, so what they hold directly follows what was yielded.
            while not (chain.done or too_long) and (piece := await pieces.get()) is not None:
                if text := chain.feed(piece):
                    yield text
                tokens += estimate_tokens(piece)
                # The extra tokens given for thinking must not go to a longer reply. Estimates run high.
                too_long = tokens > (3 * prompt.max_tokens if self._provider.thinks else LONGEST_REPLY_TOKENS)
            reason = "length" if chain.done or too_long else reading.result()
        finally:
            if reading.cancel():
                await asyncio.wait([reading])  # After this, the request's usage has been recorded.
            if not reading.cancelled():
                reading.exception()  # Otherwise asyncio would log the failure of a reply that nobody wants.
        if text := chain.flush():
            yield text
        yield Finish("stop" if chain.done else reason, call.usage)

    async def structured[Answer: BaseModel](
        self, prompt: Prompt, schema: type[Answer], observer: Observer | None = None
    ) -> tuple[Answer, Usage]:
        call = MeteredCall(self.name, self._provider, prompt, observer)
        async with _time_limit(self._timeouts.answer_seconds):
            text, reason = await self._request_json(call, strict_schema(schema))
        # A server that takes the schema as a mere hint may put the object in a code fence.
        body = ESCAPED_NUL.sub(r"\1", text[text.find("{") : text.rfind("}") + 1])
        try:
            return schema.model_validate_json(body), call.usage
        except ValidationError:
            if reason == "length":
                raise ModelError("truncated", "The model's answer was cut off at its token limit.") from None
            raise ModelError("malformed", "The model's answer does not fit the schema.") from None

    async def close(self) -> None:
        await self._provider.close()

    async def _request_json(self, call: MeteredCall, schema: dict[str, Any]) -> tuple[str, FinishReason]:
        """Ask for JSON, and leave out the schema's bounds if the server refuses them."""
        if self._takes_bounds:
            with suppress(BoundsRefused):
                return await self._collect(call, schema)
        answer = await self._collect(call, without_bounds(schema))
        self._takes_bounds = False  # Only this success shows that the bounds were the cause.
        return answer

    async def _collect(self, call: MeteredCall, schema: dict[str, Any]) -> tuple[str, FinishReason]:
        for attempt in count():
            pieces: list[str] = []
            try:
                reason = await self._attempt(call, schema, pieces.append)
                break
            except TransientError as error:
                await self._wait_or_raise(error, attempt)
        return "".join(pieces), reason

    async def _read(self, call: MeteredCall, emit: OnText) -> FinishReason:
        timeouts, now = self._timeouts, asyncio.get_running_loop().time
        deadline, begun = now() + timeouts.answer_seconds, False

        def on_text(text: str) -> None:
            nonlocal begun
            timeout.reschedule(min(deadline, now() + timeouts.between_tokens_seconds))
            if text:
                begun = True
                emit(text)

        async with _time_limit(min(timeouts.first_token_seconds, timeouts.answer_seconds)) as timeout:
            for attempt in count():
                try:
                    reason = await self._attempt(call, None, on_text)
                    break
                except TransientError as error:
                    if begun:
                        raise
                    await self._wait_or_raise(error, attempt)
        return reason

    async def _wait_or_raise(self, error: TransientError, attempt: int) -> None:
        delays = self._timeouts.retry_seconds
        if attempt >= len(delays) or error.wait_seconds > LONGEST_RETRY_WAIT_SECONDS:
            raise error
        await asyncio.sleep(max(error.wait_seconds, delays[attempt] * random.uniform(0.75, 1.25)))

    async def _attempt(
        self, call: MeteredCall, schema: dict[str, Any] | None, on_text: OnText
    ) -> FinishReason:
        prompt, thoughts = call.prompt, ThoughtFilter()
        extra_tokens = THINKING_TOKENS if self._provider.thinks else 0
        request = Request(
            prompt.system, alternate_roles(prompt.lines), prompt.max_tokens + extra_tokens, schema
        )
        try:
            outcome = await call.send(request, lambda piece: on_text(thoughts.feed(piece)))
        except OptionRefused:
            return await self._attempt(call, schema, on_text)
        if outcome.finish is None:
            raise disconnected()
        if outcome.finish == "blocked":
            raise blocked()
        on_text(thoughts.flush())
        if outcome.thought or thoughts.found:
            self._provider.thinks = True
            if outcome.finish == "length" and not extra_tokens and (schema or not thoughts.answer_begun):
                raise TransientError("truncated", "The model spent its token limit on thinking.")
        if not thoughts.answer_begun:
            if outcome.finish == "length":
                raise ModelError("truncated", "The model reached its token limit before it began to answer.")
            raise ModelError("empty", "The model's answer was empty.")
        return outcome.finish


@asynccontextmanager
async def _time_limit(seconds: float) -> AsyncIterator[asyncio.Timeout]:
    try:
        async with asyncio.timeout(seconds) as timeout:
            yield timeout
    except TimeoutError:
        raise ModelError("timeout", "The model took too long to answer.") from None
