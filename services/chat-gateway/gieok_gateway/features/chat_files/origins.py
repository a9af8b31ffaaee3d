"""Keeps what a file said about a message, beside its text, in the message's `origin` for export.

An edit changes the text and keeps the origin, so nothing that repeats the text may be in there.
"""

from collections.abc import Sequence
from typing import Any

from gieok_gateway.base.files.documents import Json
from gieok_gateway.base.files.report import Report
from gieok_gateway.story.messages import Message

KEY = "file"
"""It holds `row` on the variant that was selected in the file, and `swipe` on any variant."""
RETELLINGS = {"display_text", "reasoning", "reasoning_display_text", "continueHistory", "promptInfo"}
SHORTEST_QUOTE = 8
LEFT_OUT = "These fields repeat a message's text and would outlive an edit of it, so they are left out"


def row_of(message: Message) -> Json:
    origins = (variant["origin"].get(KEY, {}) for variant in message.variants)
    return next((origin["row"] for origin in origins if "row" in origin), {})


def without_copies(value: Any, texts: Sequence[str], report: Report, name: str = "") -> Any:
    if isinstance(value, list):
        kept = (each for each in value if not _repeats(name, each, texts, report))
        return [without_copies(each, texts, report, name) for each in kept]
    if isinstance(value, dict):
        return {
            key: without_copies(each, texts, report, key)
            for key, each in value.items()
            if not _repeats(key, each, texts, report)
        }
    return value


def _repeats(name: str, value: Any, texts: Sequence[str], report: Report) -> bool:
    quotes = isinstance(value, str) and any(
        text in value if len(text) >= SHORTEST_QUOTE else text == value and name not in ("name", "type")
        for text in texts
    )
    if repeats := bool(value) and (quotes or name in RETELLINGS):
        report.note(LEFT_OUT, name)
    return repeats
