"""Asks a model for notes on a window or for a rollup, in prompts that fit its context."""

from collections.abc import Sequence

from gieok_contracts.events import Summarize, SummaryStyle
from gieok_contracts.memory import Block
from gieok_models.fitting import Fitting
from gieok_models.interface import Model, TooLong
from gieok_runtime.model_calls import CallLog
from gieok_runtime.model_calls_repository import Call
from gieok_writer.revisions.context import MemoryContext
from gieok_writer.summaries import notes, parts, prompting, sizes
from gieok_writer.summaries.compression import RollupKind
from gieok_writer.summaries.notes import SummaryText, WindowNotes


async def ask_for_notes(
    model: Model, window: Summarize, context: MemoryContext, calls: CallLog
) -> tuple[WindowNotes, list[Call]]:
    """Returns the notes, and the calls that wrote them. There are several if the window had to be divided."""
    fitting = Fitting(model, prompting.answer_tokens(window))
    written, used = list[WindowNotes](), list[Call]()
    while window.messages:
        part, prompt, rest = parts.next_part(window, context, written, fitting.room)
        schema = notes.with_summary_limit(WindowNotes, sizes.summary_limit(part))
        try:
            answer, _ = await model.structured(prompt, schema, calls)
        except TooLong as error:
            fitting.shrink(error)
            continue
        written.append(answer)
        used.append(calls.succeeded())
        window = window.model_copy(update={"messages": rest})
        fitting.renew()
    return parts.joined(written), used


async def ask_for_rollup(
    model: Model, kind: RollupKind, children: Sequence[Block], style: SummaryStyle, calls: CallLog
) -> str:
    fitting = Fitting(model, prompting.rollup_tokens(kind))
    schema: type[SummaryText] = notes.with_summary_limit(
        SummaryText, 2 * sizes.rollup_characters(kind, children)
    )
    while True:
        prompt = prompting.for_rollup(kind, children, style, fitting.room)
        try:
            written, _ = await model.structured(prompt, schema, calls)
        except TooLong as error:
            fitting.shrink(error)
        else:
            calls.succeeded()
            return written.summary
