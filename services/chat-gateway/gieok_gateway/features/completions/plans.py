"""Decides which conversation a request belongs to, and what must change there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from gieok_gateway.base.api import MESSAGE_CHARACTERS
from gieok_gateway.features.completions import wording
from gieok_gateway.features.completions.alignment import Segment
from gieok_gateway.features.completions.reading import (
    MAX_DIGESTS,
    NOTES,
    UNSURE,
    Interpretation,
    history_to_messages,
    interpretations,
    split,
)
from gieok_gateway.features.completions.transcript import ClientChat, Line
from gieok_gateway.story.messages import Message


@dataclass(frozen=True)
class StorePlan:
    conversation_id: UUID | None = None
    """None opens a new conversation."""
    stores: bool = True
    """It is False for a request that is answered and charged, and changes nothing."""
    joins: bool = False
    """The new conversation may go on with the memory that was used last."""
    rivals: Sequence[UUID] = ()
    """These conversations fit equally well. The new one may know only what they share."""
    fork_at: int | None = None
    """A fork takes the messages up to this position."""
    replacing: Message | None = None
    """The new reply is a variant of this one."""
    revised: Message | None = None
    """This is the last reply as the client kept it."""
    late: Sequence[Message] = ()
    """`revised` turns out to have answered these messages."""
    added: Sequence[Message] = ()
    shown: Sequence[Message] = ()
    """The client's own prompt holds these messages of the story."""
    origin: dict[str, Any] = field(default_factory=dict)
    """This is kept with the reply, because the next request needs it."""


def decide(
    transcript: ClientChat, segments: Iterable[Segment], *, greetings: Iterable[str], retracted: bool
) -> StorePlan:
    """Picks the plan that fits best. `segments` come in order of preference.

    `retracted` is True if the user has ever taken text back.
    """
    found = [(each, _plan(each)) for segment in segments for each in interpretations(transcript, segment)]
    if not found:
        return _unanchored(transcript, greetings, retracted=retracted)

    def fit(option: tuple[Interpretation, StorePlan]) -> tuple[int, float, bool]:
        return option[0].reach, option[0].agreement, option[1].fork_at is None

    best, plan = max(found, key=fit)
    rivals = [
        each for each, other in found if fit((each, other)) == fit((best, plan)) and _differ(best, each)
    ]
    if not rivals:
        return plan
    return StorePlan(
        stores=plan.stores,
        rivals=[each.segment.conversation_id for each in (best, *rivals)],
        added=_copies(best.messages),
        shown=_copies(plan.shown),
        origin=plan.origin,
    )


def _plan(reading: Interpretation) -> StorePlan:
    segment, sent = reading.segment, reading.messages
    stored, kept = segment.messages[reading.first :], 0
    while kept < min(len(sent), len(stored)) and sent[kept] is stored[kept]:
        kept += 1
    old, new = stored[kept:], sent[kept:]
    plan = StorePlan(
        segment.conversation_id,
        reading.stores,
        shown=[*sent[:kept], *_copies(new), *_asked(reading.unsure)],
        origin=_origin(reading.unsure, reading.notes),
    )
    if segment.ends and not old:
        return replace(plan, added=new)
    if segment.ends and len(old) == 1 and old[0].role == "assistant":
        if not new:
            return replace(plan, replacing=old[0])
        for at, message in enumerate(new):
            if message.id == old[0].id:
                return replace(plan, late=new[:at], revised=message, added=new[at + 1 :])
    fork_at = old[0].position - 1 if old else segment.messages[-1].position
    return replace(plan, fork_at=fork_at, added=_copies(new))


def _unanchored(transcript: ClientChat, greetings: Iterable[str], *, retracted: bool) -> StorePlan:
    history, pending = split(transcript.lines)
    said = [line for line in pending if not line.suspect]
    opening = all(line.role == "assistant" for line in history)
    if opening:
        past = [Message("assistant", line.text, greeting=True) for line in history if not line.suspect][:1]
    else:
        past = history_to_messages(history)
    if retracted:  # Any of it may be what was deleted.
        past = [
            each for each in past if each.greeting and wording.key(each.text) in map(wording.key, greetings)
        ]
    unsure = said if len(said) > 1 else []
    added = [*past, *([] if unsure else _asked(said))]
    return StorePlan(
        stores=bool(said),
        joins=opening and bool(said),
        added=added,
        shown=[*added, *_asked(unsure)],
        origin=_origin(unsure, []),
    )


def _differ(one: Interpretation, other: Interpretation) -> bool:
    """True if the two tell different stories before the part that the client shows."""
    if one.segment.conversation_id == other.segment.conversation_id:
        return False
    ours, theirs = (each.segment.messages[: each.first] for each in (one, other))
    if one.segment.story_id == other.segment.story_id and ours and theirs:
        return ours[-1].position != theirs[-1].position  # forks keep the positions of what they share
    # One chat may have come in twice, here and as a file.
    pairs = zip(reversed(ours), reversed(theirs), strict=False)
    return any(wording.key(a.text) != wording.key(b.text) for a, b in pairs)


def _copies(messages: Iterable[Message]) -> list[Message]:
    """Copies messages without their other variants, which belong to the path that is left behind."""
    return [
        Message(
            each.role,
            each.text,
            at=each.at,
            origin=each.origin,
            speaker=each.speaker,
            narration=each.narration,
        )
        for each in messages
    ]


def _asked(lines: Sequence[Line]) -> list[Message]:
    text = "\n".join(line.text for line in lines)[-MESSAGE_CHARACTERS:]
    return [Message("user", text)] if lines else []


def _origin(unsure: Sequence[Line], notes: Sequence[str]) -> dict[str, Any]:
    both = {UNSURE: [line.digest for line in unsure[-MAX_DIGESTS:]], NOTES: list(notes)}
    return {name: digests for name, digests in both.items() if digests}
