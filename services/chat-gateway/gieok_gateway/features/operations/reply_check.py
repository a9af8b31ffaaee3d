"""Tests a chat model with one reply. Its prompt is long enough to show a small context."""

from contextlib import aclosing

from gieok_contracts.models import Check
from gieok_gateway.catalog.models.chat import OpenModel
from gieok_models.checks import Finding, run_check
from gieok_models.context import size_of
from gieok_models.excerpts import clip, one_line
from gieok_models.fitting import Fitting
from gieok_models.interface import Finish, Line, Prompt, Restart, TooLong
from gieok_runtime.model_calls import CallLog

PROMPT_TOKENS = 8_000
SHOWN_TOKENS = 30
SHEET = "# Your character: Rowan\nYou keep a small cafe by the harbour, and you write a diary."
ENTRY = "On day {} I lit the stove at six, swept the floor, and sold tea to the men who mend the nets."
QUESTION = "Good evening! How was your day? Answer in one sentence."


async def check_reply(model: OpenModel, rules: str, reply_tokens: int, calls: CallLog) -> Check:
    def prompt_within(room: int) -> Prompt:
        def with_entries(count: int) -> Prompt:
            diary = "\n".join(ENTRY.format(day) for day in range(1, count + 1))
            lines = [Line("user", f"Your diary:\n{diary}\n\n{QUESTION}")]
            return Prompt(f"{rules}\n\n{SHEET}", lines, reply_tokens, model.entry.sampling.given)

        bare, entry = size_of(with_entries(0)), size_of(with_entries(2)) - size_of(with_entries(1)) + 1
        return with_entries((min(room, PROMPT_TOKENS) - bare) // entry)

    async def reply() -> Finding:
        fitting = Fitting(model.client, reply_tokens)
        while True:
            try:
                text = await _whole_reply(model, prompt_within(fitting.room), calls)
            except TooLong as error:
                fitting.shrink(error)
            else:
                read, start = calls.succeeded().input_tokens, clip(one_line(text), SHOWN_TOKENS)
                return Finding(f"It read {read:,} tokens, and answered “{start}”")

    return await run_check("reply", reply(), model.client)


async def _whole_reply(model: OpenModel, prompt: Prompt, calls: CallLog) -> str:
    text = ""
    async with aclosing(model.client.stream(prompt, calls)) as pieces:
        async for piece in pieces:
            if isinstance(piece, Finish) and piece.overflow:
                raise piece.overflow
            if isinstance(piece, Restart):
                text = ""
            elif isinstance(piece, str):
                text += piece
    return text
