"""Formats replies and errors in OpenAI's shapes."""

import time
from collections.abc import AsyncIterator
from typing import Any

from litestar import Request, Response
from pydantic_core import to_json

from gieok_gateway.base import sse
from gieok_gateway.features.completions import repository
from gieok_gateway.features.completions.schemas import CompletionRequest
from gieok_gateway.features.completions.turn import RECEIPT, receipt
from gieok_gateway.story.generations.records import Generation
from gieok_gateway.story.generations.replies import Replies, Reply
from gieok_models.interface import Usage
from gieok_runtime.database import Database
from gieok_runtime.problems import Conflict, Problem, as_problem

END_OF_THOUGHT = "</think>\n\n"
"""This protocol cannot take text back, so a thought that was streamed is closed for the client to hide."""
TYPE_OF_STATUS = {
    401: "authentication_error",
    402: "insufficient_quota",
    403: "permission_error",
    429: "rate_limit_error",
}


def refuse(_request: Request[Any, Any, Any], error: Exception) -> Response[dict[str, Any]]:
    problem = as_problem(error)
    return Response(_error(problem), status_code=problem.status, headers=problem.headers)


async def whole(request: CompletionRequest, reply: Reply) -> dict[str, Any]:
    async for _ in reply.follow(0):
        pass
    message = {"role": "assistant", "content": reply.text}
    choice = {"index": 0, "message": message, "finish_reason": receipt(reply)["finish_reason"]}
    return {**_head(request, reply, "chat.completion"), "choices": [choice], "usage": _usage(reply.usage)}


async def begun(reply: Reply) -> None:
    """Waits for the first words, or raises what came in their place: clients drop errors inside a stream."""
    async for _ in reply.follow(0):
        if reply.text.strip():
            return


async def chunks(request: CompletionRequest, reply: Reply, *, resumable: bool) -> AsyncIterator[bytes]:
    head = _head(request, reply, "chat.completion.chunk")

    def chunk(delta: dict[str, str], finish_reason: str | None = None) -> bytes:
        return _data({**head, "choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]})

    try:
        yield chunk({"role": "assistant", "content": ""})
        async for piece in reply.follow(0):
            text = END_OF_THOUGHT * piece.restarts + piece.text
            yield chunk({"content": text}) if text else sse.HEARTBEAT + b"\n"
    except Problem as problem:
        yield _data(_error(problem))
        return
    finally:
        if not resumable:  # Hanging up is this protocol's only stop button.
            reply.stop()
    yield chunk({}, receipt(reply)["finish_reason"])
    if request.stream_options and request.stream_options.include_usage:
        yield _data({**head, "choices": [], "usage": _usage(reply.usage)})
    yield b"data: [DONE]\n\n"


async def repeated(database: Database, replies: Replies, generation: Generation) -> Reply:
    """Returns the reply that an earlier request with the same `Idempotency-Key` got, once it has ended."""
    async for _ in replies.follow(generation):
        pass
    async with database.connection() as db:
        message = await repository.reply(db, generation.user_id, generation.reply_id)
    for variant in message.variants if message else ():
        if (kept := variant["origin"].get(RECEIPT, {})).get("id") == generation.id.hex:
            reply = Reply(generation)
            reply.write(variant["text"])
            reply.origin = variant["origin"]
            reply.usage = Usage(kept["input_tokens"], kept["output_tokens"])
            reply.cut_short = kept["finish_reason"] == "length"
            reply.end(None)
            return reply
    raise Conflict("reply_not_kept", "This request was answered before, and its reply is not stored.")


def _head(request: CompletionRequest, reply: Reply, kind: str) -> dict[str, Any]:
    name = f"chatcmpl-{reply.generation.id.hex}"
    return {
        "id": name,
        "object": kind,
        "created": int(time.time()),
        "model": request.model,
        "chat_model": reply.origin.get("chat_model"),
    }


def _usage(usage: Usage) -> dict[str, int]:
    return {
        "prompt_tokens": usage.input_tokens,
        "completion_tokens": usage.output_tokens,
        "total_tokens": usage.input_tokens + usage.output_tokens,
    }


def _error(problem: Problem) -> dict[str, Any]:
    kind = TYPE_OF_STATUS.get(
        problem.status, "invalid_request_error" if problem.status < 500 else "server_error"
    )
    param = next((each["field"] for each in problem.members.get("errors", ())), None)
    return {"error": {"message": problem.detail, "type": kind, "param": param, "code": problem.code}}


def _data(body: object) -> bytes:
    return b"data: " + to_json(body) + b"\n\n"
