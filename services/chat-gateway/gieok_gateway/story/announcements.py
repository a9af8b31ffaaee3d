"""What the other services are told about a change to a story."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gieok_contracts.events import (
    MessagePosted,
    StoryMessage,
    Summarize,
    SummaryStyle,
    TimelineForked,
    TimelineState,
)
from gieok_gateway.conversations.messages import Message
from gieok_gateway.conversations.scene import Scene
from gieok_gateway.story.repository import Batch
from gieok_gateway.story.timeline import Timeline

MESSAGES_PER_EVENT = 80  # of the longest, six bytes a character in JSON, stay under RabbitMQ's 16 MiB


@dataclass(frozen=True)
class Window:
    timeline: Timeline
    batch: Batch
    after: int | None
    messages: Sequence[Message]
    bulk: bool


def posted(timeline: Timeline, messages: Sequence[Message]) -> Iterator[MessagePosted]:
    for start in range(0, len(messages), MESSAGES_PER_EVENT):
        some = told(messages[start : start + MESSAGES_PER_EVENT])
        yield MessagePosted(user_id=timeline.user_id, story_id=timeline.story_id, messages=some)


def summarize(scene: Scene, window: Window) -> Summarize:
    model, repair = scene.summary_model, window.batch.first_number != window.batch.number
    return Summarize(
        user_id=scene.user.id,
        story_id=window.timeline.story_id,
        timeline=state_of(window.timeline),
        window=window.batch.number,
        first_window=window.batch.first_number,
        after=window.after,
        messages=told(window.messages),
        bulk=window.bulk,
        style=SummaryStyle(
            user_name=scene.user_name,
            character_name=scene.character_name,
            time_zone=scene.user.time_zone,
            characters_per_turn=scene.settings.characters_per_turn,
            guideline=scene.settings.guideline,
            model=model.spec if model else None,
            price_reason=model.price_reason if model and not repair else None,
            max_price=scene.summary_price,
        ),
    )


def forked(timeline: Timeline) -> TimelineForked:
    return TimelineForked(user_id=timeline.user_id, story_id=timeline.story_id, timeline=state_of(timeline))


def state_of(timeline: Timeline) -> TimelineState:
    return TimelineState(id=timeline.id, live=timeline.live, version=timeline.version)


def told(messages: Sequence[Message]) -> list[StoryMessage]:
    spoken = (message if message.spoken else replace(message, text="") for message in messages)
    return [StoryMessage.model_validate(message, from_attributes=True) for message in spoken]
