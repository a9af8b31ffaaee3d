"""Keeps what calls have shown about one model: its failures, its circuit breaker and its habits."""

from datetime import UTC, datetime
from time import time

from pydantic import BaseModel

from gieok_contracts.models import JsonMode, ModelFault, Reason

FAILURES_TO_PAUSE = 3
LONGEST_WAIT_SECONDS = 600
"""A server that asks for a longer wait is tried again after this long."""
OUTAGES: tuple[Reason, ...] = ("key", "region", "quota", "rate_limit", "not_found", "unreachable", "timeout")
"""These would fail any prompt. Only they open the breaker, so that no user's text can."""


class ModelState(BaseModel):
    """Replicas share this through the database, so its times are by the wall clock."""

    key: str
    """It is the same wherever the same model is called on the same server with the same key."""
    used: bool = False
    failing: bool = False
    outages: int = 0
    """This many calls in a row have failed for a reason in `OUTAGES`."""
    last_error: ModelFault | None = None
    paused_until: float = 0
    retry_at: float = 0
    """The server has asked not to be called before this."""
    strained_until: float = 0
    """The quota runs low until then, and is left to replies."""

    context_tokens: int | None = None
    context_until: float = 0
    """The learned context is forgotten then, in case the server has been given more."""
    cuts_prompts: bool = False
    ascii_weight: float = 1
    wide_weight: float = 1
    """The model counts this many tokens for each estimated one, of ASCII and of other text."""
    json_mode: JsonMode = "json_schema"
    holds_left: int = 0
    """This many more replies are held back, to see whether a closing tag ends a thought in them."""

    @property
    def wait_seconds(self) -> float:
        return max(self.retry_at - time(), 0)

    @property
    def background_wait_seconds(self) -> float:
        return max(self.strained_until - time(), self.wait_seconds)

    @property
    def paused(self) -> bool:
        return max(self.paused_until, self.retry_at) > time()

    def admits(self, pause_seconds: float) -> bool:
        """True if the breaker lets a call through. After a pause it lets one, and waits for its outcome."""
        if self.paused:
            return False
        if self.outages >= FAILURES_TO_PAUSE:
            self.paused_until = time() + pause_seconds
        return True

    def succeeded(self) -> None:
        self.used, self.failing, self.outages, self.paused_until = True, False, 0, 0

    def note(self, reason: Reason, message: str) -> None:
        """Show an error to the operator without counting the model as failing."""
        self.last_error = ModelFault(reason=reason, message=message, at=datetime.now(UTC))

    def failed(self, reason: Reason, message: str, pause_seconds: float = 0) -> None:
        self.note(reason, message)
        self.used = True
        self.failing |= reason != "blocked"
        if reason in OUTAGES:
            self.outages += 1
            if self.outages >= FAILURES_TO_PAUSE:
                self.paused_until = time() + pause_seconds

    def wait(self, seconds: float) -> None:
        """Keep all calls away for as long as the server asks, and background work for half as long again."""
        self.retry_at = time() + min(seconds, LONGEST_WAIT_SECONDS)
        self.strain(1.5 * seconds)

    def strain(self, seconds: float) -> None:
        self.strained_until = max(self.strained_until, time() + min(seconds, LONGEST_WAIT_SECONDS))

    def become(self, other: ModelState) -> None:
        for name, value in other:
            setattr(self, name, value)

    def forget(self) -> None:
        """Start afresh, as after the operator has changed the model or its server."""
        self.become(ModelState(key=self.key))
