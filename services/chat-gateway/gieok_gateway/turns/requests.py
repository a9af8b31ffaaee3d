"""Every turn takes the same steps. A turn request supplies what differs between the protocols."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Protocol
from uuid import UUID

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.catalog.models.schemas import ModelChoice
from gieok_gateway.memory.prompt_records import save_selection
from gieok_gateway.story.editor import StoryEditor
from gieok_gateway.story.generations.records import Generation, GenerationOptions
from gieok_gateway.story.generations.replies import Reply
from gieok_gateway.story.messages import Message
from gieok_gateway.story.reader import last_reply_id
from gieok_gateway.story.stories import Stories
from gieok_gateway.turns import prompt
from gieok_gateway.turns.budget import Budget
from gieok_gateway.turns.fitting import fit_chat
from gieok_gateway.turns.inputs import PromptInputs
from gieok_gateway.turns.loader import PromptLoader
from gieok_gateway.turns.schemas import TurnAnswer
from gieok_gateway.turns.triggers import Trigger
from gieok_models.interface import Prompt
from gieok_runtime.database import Connection
from gieok_runtime.ids import new_id

SAMPLE_MESSAGES = 4


class TurnRequest[Inputs: PromptInputs | None](Protocol):
    """`Inputs` includes None if the turn may begin a new story, which has nothing to load."""

    @property
    def user(self) -> User: ...

    @property
    def action(self) -> str:
        """The turn is priced as this action."""

    @property
    def max_price(self) -> int | None:
        """This is the price that the user was shown."""

    @property
    def options(self) -> GenerationOptions: ...

    @property
    def stop(self) -> Sequence[str]:
        """The reply ends before the first of these."""

    @property
    def can_restart(self) -> bool:
        """True if the caller can be told to drop the text so far."""

    async def generation(self, db: Connection) -> Generation:
        """Chooses the ids of the turn and of its reply."""

    async def load(self, loader: PromptLoader) -> Inputs: ...

    def choice(self, inputs: Inputs) -> ModelChoice: ...

    def sample(self, inputs: Inputs) -> list[str]:
        """Returns a few recent messages, which show what kind of text the prompt will hold."""

    def fit(self, inputs: Inputs, budget: Budget) -> None:
        """Chooses what the prompt will hold, but for what is recalled."""

    def prompt(self, inputs: Inputs, budget: Budget, rules: str, max_tokens: int) -> Prompt: ...

    async def store(
        self, db: Connection, stories: Stories, inputs: Inputs, reply: Reply
    ) -> TurnAnswer | None:
        """Puts the turn into the story. Returns the answer, if the protocol is our own."""


@dataclass(frozen=True)
class ChatTurn:
    """This is a turn in a conversation that the caller names."""

    user: User
    conversation_id: UUID
    trigger: Trigger
    max_price: int | None
    streamed: bool
    stop = ()
    can_restart = True

    @property
    def action(self) -> str:
        return self.trigger.action

    @property
    def options(self) -> GenerationOptions:
        draft = next((message.text for message in self.trigger.messages), None)
        return GenerationOptions(self.streamed, draft=draft, recoverable=True)

    async def generation(self, db: Connection) -> Generation:
        ids = self.user.id, self.conversation_id
        last = await last_reply_id(db, *ids) if self.trigger.replaces_last_reply else None
        return Generation(*ids, new_id(), last or new_id())

    async def load(self, loader: PromptLoader) -> PromptInputs:
        return await loader.load(self.user, self.conversation_id, self.trigger)

    def choice(self, inputs: PromptInputs) -> ModelChoice:
        return inputs.context.choice

    def sample(self, inputs: PromptInputs) -> list[str]:
        return [each.text for each in inputs.tail[:SAMPLE_MESSAGES]]

    def fit(self, inputs: PromptInputs, budget: Budget) -> None:
        fit_chat(inputs, budget)

    def prompt(self, inputs: PromptInputs, budget: Budget, rules: str, max_tokens: int) -> Prompt:
        return prompt.compose(inputs, rules, datetime.now(UTC), max_tokens)

    async def store(self, db: Connection, stories: Stories, inputs: PromptInputs, reply: Reply) -> TurnAnswer:
        async with stories.editing(db, self.user, self.conversation_id, inputs.context) as story:
            *asked, stored = await store_reply(story, self.trigger.messages, message_of(reply), inputs)
        answered = asked[-1] if asked else await story.answered_by(stored)
        live = story.timeline.live
        quoted = [message for message, _ in inputs.notes.messages if message.number in live]
        return TurnAnswer.of(story.context, inputs.memory.advanced(live), answered, stored, quoted)


def message_of(reply: Reply, origin: Mapping[str, object] = frozendict()) -> Message:
    origin = {**origin, **reply.origin_fields}
    return Message("assistant", reply.text, reply.generation.reply_id, origin=origin)


async def store_reply(
    story: StoryEditor, asked: Sequence[Message], reply: Message, inputs: PromptInputs | None
) -> list[Message]:
    """Adds the reply, with a record of what it was given.

    Returns the stored messages, with the reply last.
    """
    if inputs is None:
        return await story.add_reply(asked, reply, as_variant=False)
    reply = replace(reply, id=(inputs.replacing or reply).id, origin=reply.origin | inputs.origin)
    stored = await story.add_reply(asked, reply, as_variant=inputs.replacing is not None)
    await save_selection(story.db, story.timeline, inputs.core_memory)
    return stored
