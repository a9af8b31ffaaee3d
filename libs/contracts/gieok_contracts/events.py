"""Defines the events that travel through RabbitMQ. Each may arrive twice, late or out of order."""

from datetime import UTC, datetime
from typing import ClassVar, Self
from uuid import UUID

from pydantic import AwareDatetime, Field

from gieok_contracts.base import Contract, Role, Service
from gieok_contracts.memory import Change, Revision
from gieok_contracts.models import Endpoint
from gieok_contracts.numbers import NOTHING, Numbers


class Event(Contract):
    topic: ClassVar[str]
    consumers: ClassVar[tuple[Service, ...]]

    user_id: UUID


class StoryEvent(Event):
    story_id: UUID

    @property
    def quoted(self) -> Numbers:
        """Returns the numbers whose text the event carries, word for word or derived."""
        return NOTHING

    def without(self, purged: Numbers) -> Self | None:
        """Returns the event without the text of purged numbers, or None if nothing remains."""
        return None if self.quoted & purged else self


class StoryMessage(Contract):
    number: int
    position: int
    role: Role
    text: str
    at: AwareDatetime


class MessagePosted(StoryEvent):
    """Messages joined the story. They are in story order."""

    topic = "message-posted"
    consumers = (Service.RETRIEVER,)

    messages: list[StoryMessage]

    @property
    def quoted(self) -> Numbers:
        return Numbers.of(message.number for message in self.messages)

    def without(self, purged: Numbers) -> Self | None:
        kept = [message for message in self.messages if message.number not in purged]
        return self.model_copy(update={"messages": kept}) if kept else None


class HistoryPosted(MessagePosted):
    """Many messages joined the story at once. Their queue is apart, so that no chat waits for them."""

    topic = "history-posted"


class TimelineState(Contract):
    id: UUID
    live: Numbers
    version: int
    """Of two states of one timeline, the higher version is the newer."""


class SummaryStyle(Contract):
    user_name: str
    character_name: str
    time_zone: str
    characters_per_turn: int
    guideline: str
    model: str | None = None
    """This is the spec of the model that the user chose. None means the free default."""
    endpoint: Endpoint | None = None
    """It adds that model's server and limits."""
    price_reason: str | None = None
    """Each 1,000 tokens of that model are charged at this row of the price list. None means free."""
    max_price: int | None = None
    """The user accepted this price. If the price has risen, the free model is used."""
    real_clock: bool = True
    """It is False if the story must not be dated by the times of its messages."""


class ClaimedKey(Contract):
    """The user has taken over or deleted a block that came from a window's messages."""

    key: str
    words: list[int]
    """This is the fingerprint of what the model had written."""


class Summarize(StoryEvent):
    """A window of messages needs its summary."""

    topic = "summarize"
    consumers = (Service.WRITER,)

    timeline: TimelineState
    window: int
    first_window: int
    """It stays the same through every repair of a window, so that its blocks keep their keys."""
    after: int | None
    """This is the window before it in the story, if that still waits for its own summary."""
    messages: list[StoryMessage]
    style: SummaryStyle
    bulk: bool
    """The window is part of a backlog, such as an import, so live chats go first."""
    asked_at: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    claimed: list[ClaimedKey] = []
    """These blocks are not to be written again, under any key."""
    summary_only: bool = False
    """The window keeps its other blocks. Only its detail is told again."""
    without_summary: bool = False
    """The user has written or deleted the detail of these messages."""

    @property
    def quoted(self) -> Numbers:
        return Numbers.of([self.window, *(message.number for message in self.messages)])


class MemoryEdited(StoryEvent):
    """A user changed memory by hand. It is an event only where nobody waits for it, as in an import."""

    topic = "memory-edited"
    consumers = (Service.WRITER,)

    timeline: TimelineState
    position: int
    changes: dict[int, Change]
    """Each change is listed under its own number in the story."""
    unsettled: Numbers = NOTHING
    """These other edits may yet be given up, so the changes must not count on what they hide."""

    @property
    def quoted(self) -> Numbers:
        with_text = {number: change for number, change in self.changes.items() if change.text}
        return Numbers.union([Numbers.of(with_text), *(change.about for change in with_text.values())])

    def without(self, purged: Numbers) -> Self | None:
        """Keeps a purged change without its text, because the gateway waits for an answer to its number."""
        changes = {
            number: change.model_copy(update=dict.fromkeys(("text", "when", "title", "matters_when")))
            if number in purged or change.about & purged
            else change
            for number, change in self.changes.items()
        }
        return self.model_copy(update={"changes": changes})


class MemoryRevised(StoryEvent):
    """One window or one hand edit yielded this batch of revisions, which may be empty."""

    topic = "memory-revised"
    consumers = (Service.GATEWAY, Service.RETRIEVER)

    batch: int
    edition: int
    """A later edition of a batch replaces all of an earlier one."""
    sources: Numbers
    """It holds the batch's own number and, for a window, the numbers of its messages."""
    revisions: list[Revision]
    tags: list[str] = []
    """These are the topics of the window's messages."""
    affinity_change: int = 0
    interim: bool = False
    """The model failed and will be asked again, so a key that is missing here may yet be found."""

    @property
    def quoted(self) -> Numbers:
        return Numbers.union([self.sources, *(revision.sources for revision in self.revisions)])

    def without(self, purged: Numbers) -> Self | None:
        if self.sources & purged:
            return None
        kept = [revision for revision in self.revisions if not revision.sources & purged]
        return self.model_copy(update={"revisions": kept})


class TimelineForked(StoryEvent):
    topic = "timeline-forked"
    consumers = (Service.WRITER, Service.RETRIEVER)

    timeline: TimelineState


class MessagesPurged(StoryEvent):
    """These numbers left every timeline of the story for good, and all that quotes them must go."""

    topic = "messages-purged"
    consumers = (Service.WRITER, Service.RETRIEVER)

    numbers: Numbers


class UserErased(Event):
    """The account is gone. All that it left must go, and no event that follows may bring any of it back."""

    topic = "user-erased"
    consumers = (Service.WRITER, Service.RETRIEVER, Service.LEDGER)


class SummaryBilled(Event):
    """A paid model wrote a window. Only the gateway knows whether it is still wanted, and so is charged."""

    topic = "summary-billed"
    consumers = (Service.GATEWAY,)

    story_id: UUID
    window: int
    hold_id: UUID
    reason: str
    quantity: int
    amount: int


class GemSpend(Event):
    """A paid action ended well."""

    topic = "gem-spend"
    consumers = (Service.LEDGER,)

    hold_id: UUID
    quantity: int | None = None
    """This many units were used, if fewer than were held. The rest is released."""
    at_most: int | None = None
    """No more gems than this are spent, as when a cheaper model stood in. The rest is released."""


class GemRelease(Event):
    """A paid action did not happen. Its hold may arrive later, or never."""

    topic = "gem-release"
    consumers = (Service.LEDGER,)

    hold_id: UUID


EVENTS: dict[str, type[Event]] = {
    event.topic: event
    for event in (
        MessagePosted,
        HistoryPosted,
        Summarize,
        MemoryEdited,
        MemoryRevised,
        TimelineForked,
        MessagesPurged,
        UserErased,
        SummaryBilled,
        GemSpend,
        GemRelease,
    )
}
