"""`CheckedModel` wraps a provider, and gives a usable answer in time or raises a `ModelError`."""

import asyncio
import random
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any, Self, get_args

from pydantic import BaseModel

from gieok_contracts.models import JsonMode, ModelStatus, Rates
from gieok_models.context import ContextWindow
from gieok_models.filters import FilterChain
from gieok_models.interface import (
    Finish,
    FinishReason,
    ModelError,
    Observer,
    Prompt,
    Restart,
    TooLong,
    Usage,
)
from gieok_models.json_answers import find_answer
from gieok_models.metering import MeteredCall
from gieok_models.provider import Outcome, Provider
from gieok_models.refusals import BadRequest, TransientError, blocked, disconnected
from gieok_models.repairs import CharacterFilter, EchoFilter
from gieok_models.requester import Requester
from gieok_models.settings import ModelSettings
from gieok_models.shaping import strict_schema, without_bounds
from gieok_models.state import ModelState
from gieok_models.thoughts import CLOSING, ThoughtFilter, opens_thought
from gieok_models.tokens import estimate_tokens

LONGEST_REPLY_TOKENS = 100_000
LONGEST_RETRY_WAIT_SECONDS = 5
HELD_REPLIES = 3
"""Replies stream again once this many in a row have had no thought."""
JSON_MODES: tuple[JsonMode, ...] = get_args(JsonMode)

type Emit = Callable[[str | Restart], None]
type Ended = tuple[FinishReason, TooLong | None]


@dataclass(frozen=True)
class Timeouts:
    first_token_seconds: float
    between_tokens_seconds: float
    answer_seconds: float
    retry_seconds: tuple[float, ...]
    pause_seconds: float

    @classmethod
    def of(cls, settings: ModelSettings, times: float = 1) -> Self:
        return cls(
            settings.model_first_token_seconds * times,
            settings.model_between_tokens_seconds * times,
            settings.model_answer_seconds * times,
            settings.model_retry_seconds,
            settings.model_pause_seconds,
        )


class CheckedModel:
    def __init__(
        self,
        name: str,
        provider: Provider,
        timeouts: Timeouts,
        state: ModelState,
        window: ContextWindow,
        rates: Rates | None,
    ) -> None:
        self.name, self.state = name, state
        self._provider, self._timeouts, self._window, self._rates = provider, timeouts, window, rates
        self._requester = Requester(provider, window)

    @property
    def status(self) -> ModelStatus:
        state, learned = self.state, self._window.learned is not None
        conditions = {
            "paused": state.paused,
            "failing": state.failing,
            "cuts_prompts": state.cuts_prompts and learned,
            "ok": state.used,
        }
        return ModelStatus(
            model=self.name,
            state=next((name for name, holds in conditions.items() if holds), "unused"),
            last_error=state.last_error,
            context_tokens=self._window.tokens,
            context_learned=learned,
            json_mode=state.json_mode,
            holds_thoughts=state.holds_left > 0,
        )

    def room(self, answer_tokens: int, sample: Sequence[str] = ()) -> int:
        return self._window.room(answer_tokens, sample, thinks=self._thinks)

    async def stream(
        self, prompt: Prompt, observer: Observer | None = None, filters: FilterChain | None = None
    ) -> AsyncGenerator[str | Restart | Finish]:
        # A task does the reading. Cancelling it closes the connection, which closing google-genai's nested
        # generators does not do. It also keeps a slow consumer from using up the model's timeouts.
        call, chain = MeteredCall(self.name, self._rates, prompt, observer), filters or FilterChain()
        pieces: asyncio.Queue[str | Restart | None] = asyncio.Queue()
        reading = asyncio.create_task(self._read(call, pieces.put_nowait))
        reading.add_done_callback(lambda _: pieces.put_nowait(None))
        tokens, too_long = 0, False
        try:
            # The filters run on this side of the queue, so what they hold directly follows what was yielded.
            while not (chain.done or too_long) and (piece := await pieces.get()) is not None:
                if isinstance(piece, Restart):
                    chain.flush()
                    tokens = 0
                    yield piece
                    continue
                if text := chain.feed(piece):
                    yield text
                tokens += estimate_tokens(piece)
                # The extra tokens given for thinking must not go to a longer reply. Estimates run high.
                too_long = tokens > (3 * prompt.max_tokens if self._provider.thinks else LONGEST_REPLY_TOKENS)
            ended: Ended = ("length", None) if chain.done or too_long else reading.result()
        finally:
            if reading.cancel():
                await asyncio.wait([reading])  # After this, the request's usage has been recorded.
            if not reading.cancelled():
                reading.exception()  # Otherwise asyncio would log the failure of a reply that nobody wants.
        if text := chain.flush():
            yield text
        yield Finish("stop" if chain.done else ended[0], call.usage, ended[1])

    async def structured[Answer: BaseModel](
        self, prompt: Prompt, schema: type[Answer], observer: Observer | None = None
    ) -> tuple[Answer, Usage]:
        call = MeteredCall(self.name, self._rates, prompt, observer)
        async with self._tracked(), _time_limit(self._timeouts.answer_seconds):
            *stricter, loosest = JSON_MODES[JSON_MODES.index(self.state.json_mode) :]
            for mode in stricter:
                try:
                    return await self._ask_for_json(call, schema, mode), call.usage
                except BadRequest:  # Servers word this in too many ways to tell it from other refusals.
                    continue
            return await self._ask_for_json(call, schema, loosest), call.usage

    async def close(self) -> None:
        await self._provider.close()

    @property
    def _thinks(self) -> bool:
        self._provider.thinks |= self.state.holds_left > 0  # Another replica may have seen it think.
        return self._provider.thinks

    @asynccontextmanager
    async def _tracked(self) -> AsyncIterator[None]:
        """Wait as the server has asked, and record how the call ends."""
        if (seconds := self.state.wait_seconds) > LONGEST_RETRY_WAIT_SECONDS:
            last = self.state.last_error
            message = f"The model's server has asked for a wait, of which {ceil(seconds)} s are left."
            raise ModelError("rate_limited", message, last.reason if last else None, seconds)
        if seconds:
            await asyncio.sleep(seconds)
        try:
            yield
        except TooLong:
            raise  # The caller shrinks the prompt.
        except ModelError as error:
            self.state.failed(error.reason, str(error), self._timeouts.pause_seconds)
            raise
        self.state.succeeded()

    async def _with_retries[Result](
        self, attempt: Callable[[], Awaitable[Result]], may_repeat: Callable[[], bool] = lambda: True
    ) -> Result:
        delays = iter(self._timeouts.retry_seconds)
        while True:
            try:
                return await attempt()
            except ModelError as error:
                if error.wait_seconds:
                    self.state.wait(error.wait_seconds)
                passing = (
                    isinstance(error, TransientError) and error.wait_seconds <= LONGEST_RETRY_WAIT_SECONDS
                )
                if not (passing and may_repeat()) or (delay := next(delays, None)) is None:
                    raise
                await asyncio.sleep(max(error.wait_seconds, delay * random.uniform(0.75, 1.25)))

    async def _ask_for_json[Answer: BaseModel](
        self, call: MeteredCall, schema: type[Answer], mode: JsonMode
    ) -> Answer:
        strict = strict_schema(schema)
        shapes: dict[JsonMode, dict[str, Any]] = {
            "json_schema": strict,
            "json_schema_without_bounds": without_bounds(strict),
        }

        async def attempt() -> Answer:
            pieces, had_room = list[str](), self._thinks
            outcome, overflow = await self._requester.send(
                call, pieces.append, stream=False, wants_json=mode != "text", schema=shapes.get(mode)
            )
            if overflow:
                raise overflow
            text, thoughts = "".join(pieces), ThoughtFilter()
            thoughts.feed(text)
            thoughts.flush()
            reason = self._finish(outcome, thought=thoughts.found)
            if (answer := find_answer(text, schema)) is not None:
                return answer
            self._require_answer(reason, begun=thoughts.answer_begun, had_room=had_room)
            if reason == "length":
                kind = ModelError if had_room or not self._thinks else TransientError
                raise kind("truncated", "The model's answer was cut off at its token limit.")
            raise ModelError("malformed", "The model's answer does not fit the schema.")

        answer = await self._with_retries(attempt)
        self.state.json_mode = mode  # Only this success shows that a stricter mode was what failed.
        return answer

    async def _read(self, call: MeteredCall, emit: Emit) -> Ended:
        timeouts, now = self._timeouts, asyncio.get_running_loop().time
        deadline, begun = now() + timeouts.answer_seconds, False

        def on_piece(piece: str | Restart) -> None:
            nonlocal begun
            timeout.reschedule(min(deadline, now() + timeouts.between_tokens_seconds))
            if piece:
                if not begun:
                    self.state.succeeded()  # Its reader may stop it before it ends.
                begun = not isinstance(piece, Restart)
                emit(piece)

        first_seconds = min(timeouts.first_token_seconds, timeouts.answer_seconds)
        try:
            async with self._tracked(), _time_limit(first_seconds) as timeout:
                return await self._with_retries(partial(self._reply, call, on_piece), lambda: not begun)
        except ModelError as error:
            if error.cause == "rate_limited":
                self.state.strain(timeouts.pause_seconds)
            raise

    async def _reply(self, call: MeteredCall, emit: Emit, *, prefill: bool = True) -> Ended:
        prompt, state, had_room = call.prompt, self.state, self._thinks
        in_thought = opens_thought(prompt.prefill)
        # A tag that a card, a preset or a message brought up says nothing about the model.
        prompted = in_thought or any(map(CLOSING.whole.search, prompt.texts))
        repairs = FilterChain(CharacterFilter(), EchoFilter(prompt.prefill))
        thoughts = ThoughtFilter(hold=in_thought or state.holds_left > 0, keep_space=bool(prompt.prefill))

        def show(text: str) -> None:
            text = thoughts.feed(text)
            if thoughts.restarts:
                emit(Restart())
            emit(text)

        try:
            outcome, overflow = await self._requester.send(
                call, lambda piece: show(repairs.feed(piece)), stream=True, prefill=prefill
            )
            show(repairs.flush())
        finally:
            if thoughts.found_unopened and not prompted:
                state.holds_left = HELD_REPLIES
        reason = self._finish(outcome, thought=thoughts.found and not prompted)
        if thoughts.holding and state.holds_left:
            state.holds_left -= 1
        if not (thoughts.holding and reason == "length"):  # That would be a thought which was cut off.
            emit(thoughts.flush())
        if not thoughts.answer_begun:
            if overflow:
                raise overflow
            if prompt.prefill and prefill and reason == "stop":  # The model took it for a whole reply.
                return await self._reply(call, emit, prefill=False)
        self._require_answer(reason, begun=thoughts.answer_begun, had_room=had_room)
        return reason, overflow

    def _finish(self, outcome: Outcome, *, thought: bool) -> FinishReason:
        if outcome.strained_seconds:
            self.state.strain(outcome.strained_seconds)
        self._provider.thinks |= outcome.thought or thought
        if outcome.finish is None:
            raise disconnected()
        if outcome.finish == "blocked":
            raise blocked()
        return outcome.finish

    def _require_answer(self, reason: FinishReason, *, begun: bool, had_room: bool) -> None:
        """`had_room` says whether the request gave the model tokens for thinking."""
        if begun:
            return
        if reason == "stop":
            raise ModelError("empty", "The model's answer was empty.")
        if self._thinks and not had_room:
            raise TransientError("truncated", "The model spent its token limit on thinking.")
        raise ModelError("truncated", "The model reached its token limit before it began to answer.")


@asynccontextmanager
async def _time_limit(seconds: float) -> AsyncIterator[asyncio.Timeout]:
    try:
        async with asyncio.timeout(seconds) as timeout:
            yield timeout
    except TimeoutError:
        raise ModelError("timeout", "The model took too long to answer.") from None
