"""Defines the requests and answers of the memory routes."""

from datetime import date, datetime
from functools import lru_cache
from typing import Annotated, Any, Self
from uuid import UUID, uuid5

from pydantic import AfterValidator, Field

from gieok_contracts.base import Role
from gieok_contracts.memory import Block, Kind, Party, PromiseStatus, Revision
from gieok_gateway.base.api import Answer, Body, Filled, MessageText, up_to
from gieok_gateway.story.affinity import Affinity
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import Message
from gieok_gateway.story.schemas import Line
from gieok_models.excerpts import one_line

BLOCK_CHARACTERS, PHRASE_CHARACTERS = 8_000, 200
DOCUMENT_CHARACTERS = 16_000_000

BlockText = Annotated[str, *up_to(BLOCK_CHARACTERS), Filled, AfterValidator(one_line)]
Phrase = Annotated[str, *up_to(PHRASE_CHARACTERS), AfterValidator(one_line)]
_cached_uuid5 = lru_cache(maxsize=20_000)(uuid5)
Importance = Annotated[int, Field(ge=1, le=10)]


def block_id(context: ConversationContext, key: str) -> UUID:
    return _cached_uuid5(context.timeline.story_id, key)


class Remembered(Answer):
    id: UUID
    kind: Kind
    text: str

    @classmethod
    def of(cls, context: ConversationContext, source: Block | Revision, **more: object) -> Self:
        return cls(id=block_id(context, source.key), kind=source.kind, text=source.text or "", **more)


class Quoted(Answer):
    id: UUID
    conversation_id: UUID
    role: Role
    text: str
    at: datetime

    @classmethod
    def of(cls, message: Message, **more: object) -> Self:
        return cls(
            id=message.id,
            conversation_id=message.conversation_id,
            role=message.role,
            text=message.text,
            at=message.at,
            **more,
        )


class BlockView(Remembered):
    at: datetime
    importance: int
    pinned: bool
    by_hand: bool
    """Its text is one that the user added, edited or imported."""
    status: PromiseStatus | None
    due: date | None
    when: str | None
    """These words say when a promise is due, or until when a fact holds."""
    unknown_to: Party | None
    """The block is a secret from this one of the two."""
    turns: int
    """A detail, an episode or an arc covers this many turns."""
    parent_id: UUID | None
    """This episode or arc summarizes the block."""
    in_prompt: bool
    """It is true if the block is in every prompt. If not, it can still be recalled."""


class Usage(Answer):
    tokens: int
    budget: int


class MemoryView(Answer):
    blocks: list[BlockView]
    turns_until_summary: int
    """At 0, the next message starts the summary."""
    pending: int
    """This many messages and windows still wait to be indexed or summarized."""
    provisional: int
    """This many windows have only quotations for a summary, until the model answers."""
    usage: Usage
    affinity: Affinity
    affinity_on: bool
    """It is false if the settings keep affinity out of the prompt."""


class Version(Answer):
    at: datetime
    text: str | None
    status: PromiseStatus | None
    retired: bool
    by_hand: bool


class BlockDetail(BlockView):
    history: list[Version]
    """The oldest version comes first."""
    sources: list[Quoted]
    """These are the first 200 of the messages that the block was made from."""


class BlockChange(Body):
    """Fields that are left out keep their value. Null clears `due`, `when` and `unknown_to`."""

    text: BlockText | None = None
    pinned: bool | None = None
    importance: Importance | None = None
    status: PromiseStatus | None = None
    due: date | None = None
    when: Phrase | None = None
    unknown_to: Party | None = None

    def wanted(self) -> dict[str, Any]:
        given = self.model_dump(include=self.model_fields_set - {"kind"})
        cleared = {
            name: value or None for name, value in given.items() if name in ("due", "when", "unknown_to")
        }
        return {name: value for name, value in given.items() if value is not None} | cleared


class BlockDraft(BlockChange):
    kind: Kind
    text: BlockText


class Document(Body):
    text: Annotated[str, *up_to(DOCUMENT_CHARACTERS)]
    version: str = Field(
        description="Send the version that you read. If memory has changed, the answer is 409."
    )


class RecallQuery(Body):
    query: MessageText
    context: Annotated[list[Line], Field(max_length=50)] = []
    limit: int = Field(12, ge=1, le=200)


class ScoredMessage(Quoted):
    score: float
    relevant: bool
    """It is true if a turn would pass the message to the model."""


class ScoredMemory(Remembered):
    score: float


class RecallAnswer(Answer):
    messages: list[ScoredMessage]
    memories: list[ScoredMemory]


class AffinityPoint(Affinity):
    at: datetime
    turning_points: list[Remembered]


class AffinityChart(Answer):
    start: Affinity
    now: Affinity
    points: list[AffinityPoint]
    """Each summary has a point, in story order."""
