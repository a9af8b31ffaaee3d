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
ADDS_NOTHING = (
    STOP,
    f"{CHAT}/rewind",
    f"{CHAT}/reset",
    f"{CHAT}/recall",
    f"{CHAT}/preview",
    "/v1/auth/sign-out",
)
MESSAGE = f"{CHAT}/messages/{{message_id}}"
SMALL_CHANGE_BYTES = 2_048
BRINGS_TEXT = {
    ("POST", "/v1/conversations/import"),
    ("POST", f"{CHAT}/history"),
    ("PUT", f"{CHAT}/memory/text"),
    ("PATCH", MESSAGE),
    ("PUT", f"{MESSAGE}/variant"),
}


def needs_storage(method: str, path_template: str, body_bytes: int | None) -> bool:
    """True unless the request is known to store next to nothing. An edit of a message checks for itself."""
    if method in ("GET", "HEAD", "DELETE") or path_template in (*ADDS_NOTHING, MESSAGE):
        return False
    if path_template.startswith("/v1/admin/"):
        return False
    if method == "POST" or path_template.startswith(f"{CHAT}/memory/"):  # Memory keeps each edit.
        return True
    return body_bytes is None or body_bytes > SMALL_CHANGE_BYTES
