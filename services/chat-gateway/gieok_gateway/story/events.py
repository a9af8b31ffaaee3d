"""Builds the events that tell the other services about a change to a story."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal
from uuid import UUID

from gieok_contracts.events import (
    ClaimedKey,
    HistoryPosted,
    MemoryEdited,
    MessagePosted,
    StoryMessage,
    Summarize,
    SummaryStyle,
    TimelineForked,
    TimelineState,
)
from gieok_contracts.memory import Change
from gieok_contracts.numbers import Numbers
from gieok_gateway.story.claims import Claim, masked, told_by_hand
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import Message
from gieok_gateway.story.timeline import Timeline
from gieok_gateway.story.timelines_repository import Batch

MESSAGES_PER_EVENT, CHARACTERS_PER_EVENT = 80, 100_000
LIVE_MESSAGES, LIVE_CHARACTERS = 8, 16_000
"""More than this at once is history, and is indexed in a queue that no chat waits in."""
CHANGES_PER_EVENT, CLAIMS_PER_EVENT = 20, 300

Summarizer = Literal["chosen", "prepaid", "free"]
"""The user's chosen model writes a new window. A repair is free, so a paid model does it only if prepaid."""


@dataclass(frozen=True)
class Window:
    timeline: Timeline
    batch: Batch
    after: int | None
    messages: Sequence[Message]
    bulk: bool
    summarizer: Summarizer
    claims: Sequence[Claim]
    """The user has taken over these blocks, which came from its messages."""


def posted(user_id: UUID, story_id: UUID, messages: Sequence[Message]) -> Iterator[MessagePosted]:
    live = len(messages) <= LIVE_MESSAGES and sum(len(each.text) for each in messages) <= LIVE_CHARACTERS
    kind, some, characters = MessagePosted if live else HistoryPosted, [], 0
    for message in messages:
        some.append(message)
        characters += len(message.text)
        if message is messages[-1] or len(some) == MESSAGES_PER_EVENT or characters >= CHARACTERS_PER_EVENT:
            yield kind(user_id=user_id, story_id=story_id, messages=story_messages(some))
            some, characters = [], 0


def summarize(context: ConversationContext, window: Window) -> Summarize:
    model = context.summary_model
    if model and model.price_reason and window.summarizer == "free":
        model = None
    told = [each for each in told_by_hand(window.claims) if each.key != f"detail:{window.batch.first_number}"]
    # A model is shown the keys that come with words. A deleted one would tell it what the masks hide.
    claimed = {
        each.key: [] if each.deletes and each.mutes else sorted(each.words)
        for each in window.claims
        if not each.is_summary
    }
    return Summarize(
        user_id=context.user.id,
        story_id=window.timeline.story_id,
        timeline=state_of(window.timeline),
        window=window.batch.number,
        first_window=window.batch.first_number,
        after=window.after,
        messages=story_messages(masked(window.messages, window.claims)),
        bulk=window.bulk,
        claimed=[
            ClaimedKey(key=key, words=words) for key, words in islice(claimed.items(), CLAIMS_PER_EVENT)
        ],
        summary_only=window.batch.retelling,
        without_summary=window.batch.messages <= Numbers.union(each.origin for each in told),
        style=SummaryStyle(
            user_name=context.user_name,
            character_name=context.character_name,
            time_zone=context.user.time_zone,
            characters_per_turn=context.settings.characters_per_turn,
            guideline=context.settings.guideline,
            model=model.spec if model else None,
            endpoint=model.endpoint if model else None,
            price_reason=model.price_reason if model and window.summarizer == "chosen" else None,
            max_price=context.summary_price,
            real_clock=context.settings.real_clock,
        ),
    )


def edited(
    timeline: Timeline, position: int, changes: Sequence[tuple[int, Change]]
) -> Iterator[MemoryEdited]:
    for start in range(0, len(changes), CHANGES_PER_EVENT):
        yield MemoryEdited(
            user_id=timeline.user_id,
            story_id=timeline.story_id,
            timeline=state_of(timeline),
            position=position,
            changes=dict(changes[start : start + CHANGES_PER_EVENT]),
        )


def forked(timeline: Timeline) -> TimelineForked:
    return TimelineForked(user_id=timeline.user_id, story_id=timeline.story_id, timeline=state_of(timeline))


def state_of(timeline: Timeline) -> TimelineState:
    return TimelineState(id=timeline.id, live=timeline.live, version=timeline.version)


def story_messages(messages: Sequence[Message]) -> list[StoryMessage]:
    spoken = (message if message.spoken else replace(message, text="") for message in messages)
    return [StoryMessage.model_validate(message, from_attributes=True) for message in spoken]
