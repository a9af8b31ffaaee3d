"""Parses a stored event, or finds the owner of one that does not fit its contract."""

from dataclasses import dataclass, replace
from typing import Self
from uuid import UUID

from pydantic import ValidationError

from gieok_contracts.events import EVENTS, Event, StoryEvent
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_runtime.ids import NOBODY

EVERY_NUMBER = Numbers([(0, 2**31 - 1)])
NOT_KEPT = "{}"


@dataclass(frozen=True)
class UnparsedEvent:
    """Stands for an event that does not fit its contract, perhaps because a newer release sent it.

    Its payload is kept for a replay, but only if a purge or an erasure can find it.
    """

    user_id: UUID = NOBODY
    story_id: UUID | None = None
    payload: str = NOT_KEPT
    quoted: Numbers = NOTHING

    def without(self, purged: Numbers) -> Self:
        return replace(self, payload=NOT_KEPT, quoted=NOTHING) if self.quoted & purged else self


def parse_event(topic: str, body: bytes) -> Event | UnparsedEvent:
    if (kind := EVENTS.get(topic)) is None:
        return UnparsedEvent()
    try:
        return kind.model_validate_json(body)
    except ValidationError:
        return _envelope(kind, body)


def _envelope(kind: type[Event], body: bytes) -> UnparsedEvent:
    try:
        if not issubclass(kind, StoryEvent):
            return UnparsedEvent(Event.model_validate_json(body).user_id, None, body.decode())
        owner = StoryEvent.model_validate_json(body)
        has_text = kind.quoted is not StoryEvent.quoted
        return UnparsedEvent(
            owner.user_id, owner.story_id, body.decode(), EVERY_NUMBER if has_text else NOTHING
        )
    except ValueError:
        return UnparsedEvent()
