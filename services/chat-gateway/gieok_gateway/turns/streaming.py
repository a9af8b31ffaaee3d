"""Streams a model's output through the output filters into a reply."""

import logging
from collections.abc import Sequence
from contextlib import aclosing

from gieok_gateway.base.api import MESSAGE_CHARACTERS
from gieok_gateway.story.generations.calls import ReplyCalls
from gieok_gateway.story.generations.replies import Reply
from gieok_gateway.turns.stops import StopSequences
from gieok_models.filters import FilterChain
from gieok_models.interface import Finish, Model, ModelError, Prompt
from gieok_runtime.problems import Problem
from gieok_runtime.telemetry import span

log = logging.getLogger(__name__)

STATUS_OF_CAUSE = {"timeout": 504, "rate_limited": 503, "unavailable": 503}


def output_filters(stop: Sequence[str]) -> FilterChain:
    """Builds a turn's chain. A rule on output belongs here. The model has removed its thoughts by then."""
    return FilterChain(StopSequences(stop))


async def stream_reply(
    model: Model, prompt: Prompt, filters: FilterChain, reply: Reply, calls: ReplyCalls
) -> None:
    """Writes until the model finishes or fails, or the reply is stopped. A failure is noted on the reply."""
    failed = False
    try:
        with span("reply"):
            async with reply.until_stopped(), aclosing(model.stream(prompt, calls, filters)) as pieces:
                async for piece in pieces:
                    if isinstance(piece, Finish):
                        reply.cut_short = piece.reason == "length"
                    elif len(reply.text) + len(piece) > MESSAGE_CHARACTERS:
                        reply.cut_short = True
                        break
                    else:
                        reply.write(piece)
    except ModelError as error:
        log.warning("the model failed a reply: %s", error)
        status = STATUS_OF_CAUSE.get(error.cause, 502)
        reply.interruption, failed = Problem(f"model_{error.cause}", str(error), status=status), True
    if not reply.cut_short:  # A reply that was stopped or broke off may have text held back.
        reply.write(filters.flush()[: MESSAGE_CHARACTERS - len(reply.text)])
    if reply.text and not failed:
        calls.succeeded()
