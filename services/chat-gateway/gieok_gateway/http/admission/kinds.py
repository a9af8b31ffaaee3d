"""Says which limits apply to which route."""

from typing import Literal

Kind = Literal["replies", "transfers", "streams"]

CHAT = "/v1/conversations/{conversation_id}"
LONG_REQUESTS: dict[tuple[str, str], Kind] = {
    ("POST", f"{CHAT}/messages"): "replies",
    ("POST", f"{CHAT}/regenerate"): "replies",
    ("POST", "/v1/chat/completions"): "replies",
    ("POST", "/v1/characters/import"): "transfers",
    ("POST", "/v1/conversations/import"): "transfers",
    ("POST", f"{CHAT}/history"): "transfers",
    ("POST", f"{CHAT}/fork"): "transfers",
    ("PUT", f"{CHAT}/memory/text"): "transfers",
    ("PUT", "/v1/characters/{character_id}/avatar"): "transfers",
    ("PUT", "/v1/characters/{character_id}/lorebook"): "transfers",
    ("GET", "/v1/characters/{character_id}/export"): "transfers",
    ("GET", f"{CHAT}/export"): "transfers",
    ("GET", "/v1/me/export"): "transfers",
    ("GET", f"{CHAT}/stream"): "streams",
    ("GET", "/v1/events"): "streams",
}
STOP = f"{CHAT}/stop"
ADDS_NOTHING = (STOP, f"{CHAT}/rewind", f"{CHAT}/reset", f"{CHAT}/recall", "/v1/auth/sign-out")
MESSAGE = f"{CHAT}/messages/{{message_id}}"
SMALL_CHANGE_BYTES = 2_048
STORES_TEXT = {
    ("/v1/conversations/import", 201),  # A dry run answers 200.
    (f"{CHAT}/history", 201),
    (f"{CHAT}/memory/text", 200),
    (MESSAGE, 200),
}
SECONDS_PER_TEXT_BYTE = 4 / 2**20
"""Text that enters a story keeps the broker, the database and the other services busy about this long."""


def later_seconds(path_template: str, status: int, body_bytes: int) -> float:
    """Estimates the work that a request causes after it is answered."""
    return body_bytes * SECONDS_PER_TEXT_BYTE if (path_template, status) in STORES_TEXT else 0


def needs_room(method: str, path_template: str, body_bytes: int | None) -> bool:
    """True unless the request is known to store next to nothing. An edit of a message checks for itself."""
    if method in ("GET", "HEAD", "DELETE") or path_template in (*ADDS_NOTHING, MESSAGE):
        return False
    if path_template.startswith("/v1/admin/"):
        return False
    if method == "POST" or path_template.startswith(f"{CHAT}/memory/"):  # Memory keeps each edit.
        return True
    return body_bytes is None or body_bytes > SMALL_CHANGE_BYTES
