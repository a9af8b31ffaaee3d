"""Formats server-sent events."""

from collections.abc import AsyncIterator

from litestar.response import Stream
from pydantic_core import to_json

MEDIA_TYPE = "text/event-stream"
HEARTBEAT, HEARTBEAT_SECONDS = b":\n", 15


def event(name: str, data: object, event_id: int | None = None) -> bytes:
    head = f"event: {name}\n" if event_id is None else f"event: {name}\nid: {event_id}\n"
    return head.encode() + b"data: " + to_json(data) + b"\n\n"


def stream(events: AsyncIterator[bytes]) -> Stream:
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return Stream(events, media_type=MEDIA_TYPE, status_code=200, headers=headers)
