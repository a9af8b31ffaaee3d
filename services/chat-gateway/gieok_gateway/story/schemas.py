from datetime import UTC, datetime, tzinfo
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import AfterValidator, Field, StringConstraints

from gieok_contracts.base import Role
from gieok_gateway.base.api import Answer, Body, InputText, MessageText, up_to
from gieok_gateway.catalog.models.schemas import ModelId, ReplyTokens, Temperature
from gieok_gateway.story.affinity import Affinity, Curve
from gieok_gateway.story.messages import Message

HISTORY_MESSAGES = 20_000


def _plausible(moment: datetime) -> datetime:
    if not 1000 <= moment.year <= 9000:
        raise ValueError("must be between the years 1000 and 9000")
    return moment


Title = Annotated[str, *up_to(200)]
Moment = Annotated[datetime, AfterValidator(_plausible)]


class ConversationDraft(Body):
    character_id: UUID
    memory: Literal["continue", "fresh"] = "continue"
    title: Title = ""


class ConversationChange(Body):
    """Only the fields that are given change. Null goes back to the default."""

    title: Title = ""
    chat_model: ModelId | None = None
    """This is one of `GET /v1/chat-models`."""
    temperature: Temperature | None = None
    reply_tokens: ReplyTokens | None = None
    """The model is asked for replies of this length, and never goes over its own longest."""


class Conversation(Answer):
    id: UUID
    character_id: UUID
    character_name: str | None
    """It is null once the character is gone. The conversation can then be read but not continued."""
    timeline_id: UUID
    """Conversations of one timeline share their memory and affinity."""
    title: str
    chat_model: str
    temperature: float | None
    reply_tokens: int | None
    forked_from: UUID | None
    used_at: datetime
    preview: str
    """Its last message begins with this."""
    replying: bool
    draft: str | None
    """This is the text that was sent last, while it waits for its reply or if it got none."""
    last_use: UUID
    """This is its place in the list, and that list's cursor."""


class MessageView(Answer):
    id: UUID
    role: Role
    text: str
    at: datetime
    hidden: bool
    variant_count: int
    variant_index: int
    version: str
    """It changes with the text and with the selected variant."""
    model: str | None
    """This is the spec of the model that wrote it."""
    chat_model: str | None
    """This is that model's id among the chat models."""
    fallback: bool
    """True if that model stood in for the chosen one."""
    shortened: bool
    """True if the message before it was too long for the model, which read only its start and end."""
    interrupted: str | None
    """This is the code of the problem that broke this reply off, if one did."""
    recall_skipped: bool
    affinity: Affinity

    @classmethod
    def of(cls, message: Message, curve: Curve, **more: object) -> Self:
        return cls(
            id=message.id,
            role=message.role,
            text=message.text,
            at=message.at.astimezone(UTC),
            hidden=message.hidden,
            variant_count=len(message.others) + 1,
            variant_index=message.selected,
            version=message.version,
            model=message.origin.get("model"),
            chat_model=message.origin.get("chat_model"),
            fallback=message.origin.get("fallback", False),
            shortened=message.origin.get("shortened", False),
            interrupted=message.origin.get("interrupted"),
            recall_skipped=message.origin.get("recall_skipped", False),
            affinity=curve.at(message.position),
            **more,
        )


class Variant(Answer):
    index: int
    text: str
    selected: bool


class Line(Body):
    role: Role
    text: MessageText


class PastMessage(Body):
    role: Role
    text: InputText
    at: Moment | None = Field(None, description="Without an offset, it is in your time zone.")

    def moment(self, zone: tzinfo) -> datetime:
        return self.at.replace(tzinfo=self.at.tzinfo or zone) if self.at else datetime.now(UTC)


class History(Body):
    messages: Annotated[list[PastMessage], Field(min_length=1, max_length=HISTORY_MESSAGES, fail_fast=True)]


class Appended(Answer):
    ids: list[UUID]


class Text(Body):
    text: InputText


class MessageEdit(Text):
    version: Annotated[str, StringConstraints(max_length=64)] | None = None
    """Give the message's `version` as it was read. If it has changed since, the answer is 409."""


class Selection(Body):
    index: int = Field(ge=0)


class RewindPoint(Body):
    message_id: UUID = Field(description="The last message that is kept.")


class ForkPoint(Body):
    message_id: UUID | None = Field(None, description="The last message that is taken. Null clones it all.")
