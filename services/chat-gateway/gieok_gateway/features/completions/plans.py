"""Decides which conversation a request belongs to, and what must change there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from gieok_gateway.base.api import MESSAGE_CHARACTERS
from gieok_gateway.features.completions import wording
from gieok_gateway.features.completions.alignment import Stretch
from gieok_gateway.features.completions.reading import (
    MAX_DIGESTS,
    NOTES,
    UNSURE,
    Reading,
    readings,
    split,
    unseen,
)
from gieok_gateway.features.completions.transcript import Line, Transcript
from gieok_gateway.story.messages import Message


@dataclass(frozen=True)
class Plan:
    conversation_id: UUID | None = None
    """None opens a new conversation."""
    learns: bool = True
    """False for a request that is answered and charged, and changes nothing."""
    joins: bool = False
    """The new conversation may go on with the memory that was used last."""
    rivals: Sequence[UUID] = ()
    """Conversations that fit equally well. The new one may know only what they share."""
    fork_at: int | None = None
    """The last position that is taken into a fork."""
    replacing: Message | None = None
    """The reply that the new one is a variant of."""
    revised: Message | None = None
    """The last reply, as the client kept it."""
    late: Sequence[Message] = ()
    """What `revised` turns out to have answered."""
    added: Sequence[Message] = ()
    shown: Sequence[Message] = ()
    """All of the story that the client's own prompt holds."""
    origin: dict[str, Any] = field(default_factory=dict)
    """What the next request needs to know, to be kept with the reply."""


def decide(
    transcript: Transcript, stretches: Iterable[Stretch], *, greetings: Iterable[str], retracted: bool
) -> Plan:
    """`stretches` come in order of preference. `retracted` is whether the user has ever taken text back."""
    found = [(each, _plan(each)) for stretch in stretches for each in readings(transcript, stretch)]
    if not found:
        return _unanchored(transcript, greetings, retracted=retracted)

    def fit(option: tuple[Reading, Plan]) -> tuple[int, float, bool]:
        return option[0].reach, option[0].agreement, option[1].fork_at is None

    best, plan = max(found, key=fit)
    rivals = [
        each for each, other in found if fit((each, other)) == fit((best, plan)) and _differ(best, each)
    ]
    if not rivals:
        return plan
    return Plan(
        learns=plan.learns,
        rivals=[each.stretch.conversation_id for each in (best, *rivals)],
        added=_copies(best.told),
        shown=_copies(plan.shown),
        origin=plan.origin,
    )


def _plan(reading: Reading) -> Plan:
    stretch, told = reading.stretch, reading.told
    stored, kept = stretch.messages[reading.first :], 0
    while kept < min(len(told), len(stored)) and told[kept] is stored[kept]:
        kept += 1
    old, new = stored[kept:], told[kept:]
    plan = Plan(
        stretch.conversation_id,
        reading.learns,
        shown=[*told[:kept], *_copies(new), *_asked(reading.unsure)],
        origin=_origin(reading.unsure, reading.notes),
    )
    if stretch.ends and not old:
        return replace(plan, added=new)
    if stretch.ends and len(old) == 1 and old[0].role == "assistant":
        if not new:
            return replace(plan, replacing=old[0])
        for at, message in enumerate(new):
            if message.id == old[0].id:
                return replace(plan, late=new[:at], revised=message, added=new[at + 1 :])
    fork_at = old[0].position - 1 if old else stretch.messages[-1].position
    return replace(plan, fork_at=fork_at, added=_copies(new))


def _unanchored(transcript: Transcript, greetings: Iterable[str], *, retracted: bool) -> Plan:
    history, pending = split(transcript.lines)
    said = [line for line in pending if not line.suspect]
    opening = all(line.role == "assistant" for line in history)
    if opening:
        past = [Message("assistant", line.text, greeting=True) for line in history if not line.suspect][:1]
    else:
        past = unseen(history)
    if retracted:  # any of it may be what was deleted
        past = [
            each for each in past if each.greeting and wording.key(each.text) in map(wording.key, greetings)
        ]
    unsure = said if len(said) > 1 else []
    added = [*past, *([] if unsure else _asked(said))]
    return Plan(
        learns=bool(said),
        joins=opening and bool(said),
        added=added,
        shown=[*added, *_asked(unsure)],
        origin=_origin(unsure, []),
    )


def _differ(one: Reading, other: Reading) -> bool:
    """Whether they tell different stories before the part that the client shows."""
    if one.stretch.conversation_id == other.stretch.conversation_id:
        return False
    ours, theirs = (each.stretch.messages[: each.first] for each in (one, other))
    if one.stretch.story_id == other.stretch.story_id and ours and theirs:
        return ours[-1].position != theirs[-1].position  # forks keep the positions of what they share
    # One chat may have come in twice, here and as a file.
    pairs = zip(reversed(ours), reversed(theirs), strict=False)
    return any(wording.key(a.text) != wording.key(b.text) for a, b in pairs)


def _copies(messages: Iterable[Message]) -> list[Message]:
    """Without their other variants, which belong to the path that is left behind."""
    return [Message(each.role, each.text, at=each.at, origin=each.origin) for each in messages]


def _asked(lines: Sequence[Line]) -> list[Message]:
    text = "\n".join(line.text for line in lines)[-MESSAGE_CHARACTERS:]
    return [Message("user", text)] if lines else []


def _origin(unsure: Sequence[Line], notes: Sequence[str]) -> dict[str, Any]:
    both = {UNSURE: [line.digest for line in unsure[-MAX_DIGESTS:]], NOTES: list(notes)}
    return {name: digests for name, digests in both.items() if digests}
