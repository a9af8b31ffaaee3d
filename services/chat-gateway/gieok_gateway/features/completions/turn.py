"""Adapts a completion request to the steps of a turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from uuid import UUID

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.catalog.models.chat import MESSAGE
from gieok_gateway.catalog.models.schemas import ModelChoice
from gieok_gateway.features.completions import repository
from gieok_gateway.features.completions.plans import StorePlan
from gieok_gateway.features.completions.prompt import ClientPrompt
from gieok_gateway.features.completions.repository import ConversationVersion
from gieok_gateway.features.completions.schemas import CompletionRequest
from gieok_gateway.story.editor import StoryEditor
from gieok_gateway.story.generations.lifecycle import StoryChanged
from gieok_gateway.story.generations.records import Generation, GenerationOptions
from gieok_gateway.story.generations.replies import Reply
from gieok_gateway.story.messages import Message
from gieok_gateway.story.stories import Stories
from gieok_gateway.turns.budget import Budget
from gieok_gateway.turns.inputs import PromptInputs
from gieok_gateway.turns.loader import ClientView, PromptLoader, replaceable
from gieok_gateway.turns.requests import SAMPLE_MESSAGES, message_of, store_reply
from gieok_models.interface import Prompt
from gieok_runtime.database import Connection
from gieok_runtime.ids import new_id

RECEIPT = "completion"


def receipt(reply: Reply) -> dict[str, Any]:
    """Returns what an answer says besides the text. It is kept with the reply, for a repeated request."""
    finish_reason = "length" if reply.cut_short or reply.interruption else "stop"
    tokens = {"input_tokens": reply.usage.input_tokens, "output_tokens": reply.usage.output_tokens}
    return {"id": reply.generation.id.hex, "finish_reason": finish_reason, **tokens}


@dataclass(frozen=True)
class CompletionTurn:
    user: User
    character_id: UUID
    request: CompletionRequest
    plan: StorePlan
    source: ConversationVersion | None
    max_price: int | None
    chat_model: str | None
    """The request names this model."""
    new_conversation_id: UUID = field(default_factory=new_id)
    action = MESSAGE

    @property
    def options(self) -> GenerationOptions:
        """The client keeps its own draft and text.

        Its summarizer runs beside the chat, and must not lock it.
        """
        locks = self.plan.stores and self.plan.conversation_id is not None
        return GenerationOptions(bool(self.request.stream), locks_conversation=locks)

    @property
    def stop(self) -> Sequence[str]:
        return self.request.stop

    async def generation(self, db: Connection) -> Generation:
        locked = self.plan.conversation_id if self.options.locks_conversation else None
        reply_id = replaceable(self.plan.replacing).id if self.plan.replacing and locked else new_id()
        return Generation(self.user.id, locked or self.new_conversation_id, new_id(), reply_id)

    async def load(self, loader: PromptLoader) -> PromptInputs | None:
        """Returns None for a new story, which has nothing to remember."""
        if self.source is None:
            return None
        plan, beside = self.plan, self.plan.conversation_id is None
        view = ClientView(
            self.source.conversation_id, plan.shown, plan.replacing, plan.revised, plan.fork_at, beside
        )
        return await loader.load_view(self.user, view)

    @property
    def can_restart(self) -> bool:
        """This protocol has no way to take back what was streamed."""
        return not self.request.stream

    def choice(self, inputs: PromptInputs | None) -> ModelChoice:
        """The request outranks what was chosen for its conversation on the page."""
        stored = inputs.context.choice if inputs and self.plan.conversation_id else ModelChoice()
        asked = {"chat_model": self.chat_model, "reply_tokens": self.request.reply_tokens}
        return stored.model_copy(update={name: value for name, value in asked.items() if value})

    def sample(self, inputs: PromptInputs | None) -> list[str]:
        return [each.content for each in self.request.messages[-SAMPLE_MESSAGES:]]

    def fit(self, inputs: PromptInputs | None, budget: Budget) -> None:
        if inputs:
            self._sent.within(budget, inputs).fill_in(inputs)

    def prompt(self, inputs: PromptInputs | None, budget: Budget, rules: str, max_tokens: int) -> Prompt:
        prompt = self._sent.within(budget, inputs).compose(inputs, rules, max_tokens)
        return replace(prompt, sampling=self.request.sampling)

    @cached_property
    def _sent(self) -> ClientPrompt:
        return ClientPrompt.of(self.request.messages)

    async def store(
        self, db: Connection, stories: Stories, inputs: PromptInputs | None, reply: Reply
    ) -> None:
        if not self.plan.stores:
            return
        message = message_of(reply, {**self.plan.origin, RECEIPT: receipt(reply)})
        conversation_id, originals = await self._destination(db, stories)
        async with stories.editing(
            db, self.user, conversation_id, inputs.context if inputs else None, originals
        ) as story:
            if self.plan.conversation_id and self.plan.fork_at is None:
                await self._still_fits(db)
            await store_reply(story, [*await self._revise(story), *self.plan.added], message, inputs)

    async def _destination(self, db: Connection, stories: Stories) -> tuple[UUID, Mapping[UUID, Message]]:
        """Returns the conversation that takes the turn and, for a fork, the messages that it repeats."""
        plan, created = self.plan, self.new_conversation_id
        if plan.conversation_id is None:
            beside = self.source.conversation_id if self.source else None
            await stories.start(db, self.user, created, self.character_id, "", beside)
        elif plan.fork_at is not None:
            async with stories.editing(db, self.user, plan.conversation_id) as story:
                return created, (await story.fork(created, plan.fork_at, plan.added)).originals
        else:
            return plan.conversation_id, {}
        return created, {}

    async def _still_fits(self, db: Connection) -> None:
        """Another reply may have been stored between the plan and the lock."""
        if self.source and not await repository.unchanged(db, self.user.id, self.source):
            raise StoryChanged

    async def _revise(self, story: StoryEditor) -> list[Message]:
        """Makes the last reply what the client kept. Returns what must be appended for that."""
        if (revised := self.plan.revised) is None:
            return []
        old = await story.message(revised.id)
        if not self.plan.late:
            await story.rewrite(old, replace(revised, number=old.number))
            return []
        await story.remove(old.position, old.position)
        await repository.forget_deletion(story.db, self.user.id, story.timeline.story_id, old.position)
        return [*self.plan.late, revised]
