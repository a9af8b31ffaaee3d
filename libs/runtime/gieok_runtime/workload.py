"""Tells the code that paces a request what the request did, from however deep in its handler."""

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Workload:
    stored_bytes: int = 0
    """This much text entered a story, and other services must now index and summarize it."""
    outage_seconds: float = 0
    """This much time went to waiting for a service that failed, which is not the user's doing."""


current_workload: ContextVar[Workload | None] = ContextVar("workload", default=None)


def record_stored_text(texts: Iterable[str]) -> None:
    if workload := current_workload.get():
        workload.stored_bytes += sum(len(text.encode()) for text in texts)


def record_outage(seconds: float) -> None:
    if workload := current_workload.get():
        workload.outage_seconds += seconds
