"""Makes a `Model` of a provider: a usable answer in time, or a `ModelError` that says why not."""

import asyncio
import random
import re
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from gieok_models.interface import ModelError, Observer, Prompt, Usage
from gieok_models.provider import (
    Adjusted,
    BoundsRefused,
    Outcome,
    Provider,
    Request,
    Transient,
    blocked,
    disconnected,
)
from gieok_models.settings import ModelSettings
from gieok_models.shaping import alternating, strict_schema, without_bounds
from gieok_models.tokens import estimate_tokens
from gieok_models.visible import VisibleText

THINKING_TOKENS = 4096
LONGEST_REPLY_TOKENS = 100_000
LONGEST_RETRY_WAIT_SECONDS = 5
ESCAPED_NUL = re.compile(r"(\\\\)|\\u0000")


@dataclass(frozen=True)
class Patience:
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
    def __init__(self, name: str, provider: Provider, patience: Patience) -> None:
        self.name = name
        self._provider = provider
        self._patience = patience
        self._takes_bounds = True

    async def stream(self, prompt: Prompt, observer: Observer | None = None) -> AsyncGenerator[str | Usage]:
        # A task does the reading. Cancelling it hangs up, which closing google-genai's nested generators
        # does not, and a slow consumer cannot run down the model's timeouts.
        pieces: asyncio.Queue[str | None] = asyncio.Queue()
        reading = asyncio.create_task(self._read(prompt, observer, pieces.put_nowait))
        reading.add_done_callback(lambda _: pieces.put_nowait(None))
        tokens = 0
        try:
            while (piece := await pieces.get()) is not None:
                yield piece
                tokens += estimate_tokens(piece)
                # Room that was given for thought is not room for a longer reply. Estimates run high.
                if tokens > (3 * prompt.max_tokens if self._provider.thinks else LONGEST_REPLY_TOKENS):
                    reading.cancel()
                    yield _usage(prompt, "", Outcome(output_tokens=tokens))
                    return
            yield reading.result()
        finally:
            if reading.cancel():
                await asyncio.wait([reading])  # The observer has then heard what the request used.
            if not reading.cancelled():
                reading.exception()  # Seen, or asyncio would log the failure of a reply that nobody wants.

    async def structured[Answer: BaseModel](
        self, prompt: Prompt, schema: type[Answer], observer: Observer | None = None
    ) -> tuple[Answer, Usage]:
        async with _in_time(self._patience.answer_seconds):
            text, outcome = await self._fill_in_its_dialect(prompt, observer, strict_schema(schema))
        # A server that takes the schema as a mere hint may put the object in a code fence.
        body = ESCAPED_NUL.sub(r"\1", text[text.find("{") : text.rfind("}") + 1])
        try:
            return schema.model_validate_json(body), _usage(prompt, text, outcome)
        except ValidationError:
            if outcome.finish == "length":
                raise ModelError("truncated", "The model's answer was cut off at its token limit.") from None
            raise ModelError("malformed", "The model's answer does not fit the schema.") from None

    async def close(self) -> None:
        await self._provider.close()

    async def _fill_in_its_dialect(
        self, prompt: Prompt, observer: Observer | None, schema: dict[str, Any]
    ) -> tuple[str, Outcome]:
        if self._takes_bounds:
            with suppress(BoundsRefused):
                return await self._fill(prompt, observer, schema)
        answer = await self._fill(prompt, observer, without_bounds(schema))
        self._takes_bounds = False  # only now is it known that they were the cause
        return answer

    async def _fill(
        self, prompt: Prompt, observer: Observer | None, schema: dict[str, Any]
    ) -> tuple[str, Outcome]:
        for attempt in count():
            heard: list[str] = []
            try:
                outcome = await self._attempt(prompt, observer, schema, heard.append)
                break
            except Transient as error:
                await self._wait_or_raise(error, attempt)
        return "".join(heard), outcome

    async def _read(self, prompt: Prompt, observer: Observer | None, send: Callable[[str], None]) -> Usage:
        patience, now = self._patience, asyncio.get_running_loop().time
        deadline = now() + patience.answer_seconds
        heard: list[str] = []

        def hear(text: str) -> None:
            silence.reschedule(min(deadline, now() + patience.between_tokens_seconds))
            if text:
                heard.append(text)
                send(text)

        async with _in_time(min(patience.first_token_seconds, patience.answer_seconds)) as silence:
            for attempt in count():
                try:
                    outcome = await self._attempt(prompt, observer, None, hear)
                    break
                except Transient as error:
                    if heard:
                        raise
                    await self._wait_or_raise(error, attempt)
        return _usage(prompt, "".join(heard), outcome)

    async def _wait_or_raise(self, error: Transient, attempt: int) -> None:
        delays = self._patience.retry_seconds
        if attempt >= len(delays) or error.wait_seconds > LONGEST_RETRY_WAIT_SECONDS:
            raise error
        await asyncio.sleep(max(error.wait_seconds, delays[attempt] * random.uniform(0.75, 1.25)))

    async def _attempt(
        self,
        prompt: Prompt,
        observer: Observer | None,
        schema: dict[str, Any] | None,
        hear: Callable[[str], None],
    ) -> Outcome:
        room = THINKING_TOKENS if self._provider.thinks else 0
        request = Request(prompt.system, alternating(prompt.lines), prompt.max_tokens + room, schema)
        visible = VisibleText()
        try:
            outcome = await self._send(prompt, observer, request, lambda piece: hear(visible.feed(piece)))
        except Adjusted:
            return await self._attempt(prompt, observer, schema, hear)
        if outcome.finish is None:
            raise disconnected()
        if outcome.finish == "blocked":
            raise blocked()
        hear(visible.flush())
        if outcome.thought or visible.thought:
            self._provider.thinks = True
            if outcome.finish == "length" and not room and (schema or not visible.begun):
                raise Transient("truncated", "The model spent its token limit on thinking.")
        if not visible.begun:
            if outcome.finish == "length":
                raise ModelError("truncated", "The model reached its token limit before it began to answer.")
            raise ModelError("empty", "The model's answer was empty.")
        return outcome

    async def _send(
        self, prompt: Prompt, observer: Observer | None, request: Request, hear: Callable[[str], None]
    ) -> Outcome:
        if observer is None:
            return await self._provider.generate(request, hear)
        pieces: list[str] = []

        def note(piece: str) -> None:
            pieces.append(piece)
            hear(piece)

        outcome, turned_away = Outcome(), False
        await observer.starting(self.name, prompt.estimated_tokens)
        try:
            outcome = await self._provider.generate(request, note)
        except ModelError as error:
            turned_away = not pieces and error.cause != "blocked"
            raise
        finally:
            usage = Usage() if turned_away else _usage(prompt, "".join(pieces), outcome)
            observer.ended(usage.input_tokens, usage.output_tokens)
        return outcome


@asynccontextmanager
async def _in_time(seconds: float) -> AsyncIterator[asyncio.Timeout]:
    try:
        async with asyncio.timeout(seconds) as timeout:
            yield timeout
    except TimeoutError:
        raise ModelError("timeout", "The model took too long to answer.") from None


def _usage(prompt: Prompt, answer: str, outcome: Outcome) -> Usage:
    """Estimated where the server did not say."""
    return Usage(
        outcome.input_tokens or prompt.estimated_tokens,
        outcome.output_tokens or estimate_tokens(answer),
    )
