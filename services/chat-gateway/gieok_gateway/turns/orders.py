"""What a turn is asked for. The steps are the same for all: an order says only what differs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol
from uuid import UUID

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.memory import repository as memory
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story.editor import Story
from gieok_gateway.story.generations.replies import Reply
from gieok_gateway.story.generations.repository import Generation
from gieok_gateway.story.messages import Message
from gieok_gateway.story.stories import Stories
from gieok_gateway.turns import prompt
from gieok_gateway.turns.briefing import Briefer, Briefing
from gieok_models.interface import Prompt
from gieok_runtime.database import Connection
from gieok_runtime.ids import new_id

MESSAGE, REGENERATE = REPLY_REASONS = "chat_message", "regenerate"


class Order[Brief: Briefing | None](Protocol):
    @property
    def user(self) -> User: ...

    @property
    def reason(self) -> str:
        """Which price it has."""

    @property
    def max_price(self) -> int | None:
        """The price that the user was shown."""

    @property
    def draft(self) -> str | None:
        """The text to keep for the user if there is no reply."""

    @property
    def streamed(self) -> bool:
        """True if its caller reads it as it is written."""

    @property
    def attached(self) -> bool:
        """False if there is no conversation to lock, or none yet."""

    @property
    def stop(self) -> Sequence[str]:
        """The reply ends before the first of these."""

    async def generation(self, db: Connection) -> Generation:
        """The ids that it will go by."""

    async def brief(self, briefer: Briefer) -> Brief: ...

    def prompt(self, briefing: Brief, rules: str, max_tokens: int) -> Prompt: ...

    async def store(
        self, db: Connection, stories: Stories, briefing: Brief, reply: Reply, model: str
    ) -> None:
        """Whatever enters the story."""


@dataclass(frozen=True)
class Send:
    """A turn in a conversation that the caller names."""

    user: User
    conversation_id: UUID
    said: Message | None
    """None asks for another try at the last reply."""
    max_price: int | None = None
    streamed: bool = False
    attached = True
    stop = ()

    @property
    def reason(self) -> str:
        return MESSAGE if self.said else REGENERATE

    @property
    def draft(self) -> str | None:
        return self.said.text if self.said else None

    async def generation(self, db: Connection) -> Generation:
        last = None if self.said else await messages.last_reply_id(db, self.user.id, self.conversation_id)
        return Generation(self.user.id, self.conversation_id, new_id(), last or new_id())

    async def brief(self, briefer: Briefer) -> Briefing:
        return await briefer.brief(self.user, self.conversation_id, self.said)

    def prompt(self, briefing: Briefing, rules: str, max_tokens: int) -> Prompt:
        return prompt.compose(briefing, rules, datetime.now(UTC), max_tokens)

    async def store(
        self, db: Connection, stories: Stories, briefing: Briefing, reply: Reply, model: str
    ) -> None:
        answer = Message(
            "assistant", reply.text, reply.generation.reply_id, origin=briefing.origin(model) | reply.marks
        )
        async with stories.editing(db, self.user, self.conversation_id) as story:
            await tell(story, [self.said] if self.said else [], answer, briefing)


async def tell(story: Story, said: Sequence[Message], answer: Message, briefing: Briefing | None) -> None:
    """Adds the answer after what was said, or as a variant of the reply that it was briefed to replace."""
    await add_reply(story, said, answer, briefing.replacing.id if briefing and briefing.replacing else None)
    if briefing:
        await memory.keep_selection(
            story.db, story.timeline, briefing.standing.id, briefing.standing.revisions
        )


async def add_reply(story: Story, said: Sequence[Message], answer: Message, variant_of: UUID | None) -> None:
    if variant_of:
        old = await messages.one(story.db, story.scene, variant_of)
        await story.rewrite(old, old.with_variant(answer.text, answer.origin))
        await conversations.touch(story.db, story.scene.user.id, story.scene.conversation_id)
    else:
        await story.append([*said, answer], last_waits=True)
