"""Streams a model's output through the output filters into a reply."""

import logging
from collections.abc import Sequence
from contextlib import aclosing
from math import ceil

from gieok_gateway.base.api import MESSAGE_CHARACTERS
from gieok_gateway.story.generations.calls import ReplyCalls
from gieok_gateway.story.generations.replies import Reply
from gieok_gateway.turns.stops import StopSequences
from gieok_models.filters import FilterChain
from gieok_models.interface import Finish, Model, ModelError, Prompt, Restart, TooLong
from gieok_runtime.problems import Problem
from gieok_runtime.telemetry import span

log = logging.getLogger(__name__)

STATUS_OF_CAUSE = {"timeout": 504, "rate_limited": 503, "unavailable": 503}


def output_filters(stop: Sequence[str]) -> FilterChain:
    """Builds a turn's chain. A rule on output belongs here. The model has removed its thoughts by then."""
    return FilterChain(StopSequences(stop))


def problem_of(error: ModelError) -> Problem:
    waiting = {"retry_after": ceil(min(error.wait_seconds, 86_400))} if error.wait_seconds else {}
    status = STATUS_OF_CAUSE.get(error.cause, 502)
    return Problem(f"model_{error.cause}", str(error), status=status, reason=error.reason, **waiting)


async def stream_reply(
    model: Model, prompt: Prompt, filters: FilterChain, reply: Reply, calls: ReplyCalls
) -> TooLong | None:
    """Writes until the model finishes or fails, or the reply is stopped. Returns the overflow, if one showed.

    A failure before the first word is raised. A later one is noted on the reply.
    """
    failure, overflow = None, None
    try:
        with span("reply"):
            async with reply.until_stopped(), aclosing(model.stream(prompt, calls, filters)) as pieces:
                async for piece in pieces:
                    if isinstance(piece, Finish):
                        reply.cut_short, overflow = piece.reason == "length", piece.overflow
                    elif isinstance(piece, Restart):
                        reply.restart()
                    elif len(reply.text) + len(piece) > MESSAGE_CHARACTERS:
                        reply.cut_short = True
                        break
                    else:
                        reply.write(piece)
    except ModelError as error:
        if not isinstance(error, TooLong):
            log.warning("%s failed a reply: %s", model.name, error)
        failure = error
    if not reply.cut_short:  # A reply that was stopped or broke off may have text held back.
        reply.write(filters.flush()[: MESSAGE_CHARACTERS - len(reply.text)])
    if failure and not reply.text:
        raise failure
    if failure:
        reply.interruption = problem_of(failure)
    elif reply.text:
        calls.succeeded()
    return overflow
