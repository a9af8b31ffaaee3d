"""Adapts a completion request to the steps of a turn."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from itertools import takewhile
from typing import Any
from uuid import UUID

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.features.completions import repository
from gieok_gateway.features.completions.plans import StorePlan
from gieok_gateway.features.completions.repository import ConversationVersion
from gieok_gateway.features.completions.schemas import ChatMessage, CompletionRequest
from gieok_gateway.story.editor import StoryEditor
from gieok_gateway.story.generations.lifecycle import StoryChanged
from gieok_gateway.story.generations.records import Generation, GenerationOptions
from gieok_gateway.story.generations.replies import Reply
from gieok_gateway.story.messages import Message
from gieok_gateway.story.stories import Stories
from gieok_gateway.turns import prompt
from gieok_gateway.turns.inputs import PromptInputs
from gieok_gateway.turns.loader import ClientView, PromptLoader, replaceable
from gieok_gateway.turns.requests import message_of, store_reply
from gieok_gateway.turns.triggers import MESSAGE
from gieok_models.interface import Line, Prompt
from gieok_runtime.database import Connection
from gieok_runtime.ids import new_id

RECEIPT = "completion"


def receipt(reply: Reply) -> dict[str, Any]:
    """Returns what an answer says besides the text. It is kept with the reply, for a repeated request."""
    finish_reason = "length" if reply.cut_short or reply.interruption else "stop"
    return {"id": reply.generation.id.hex, "finish_reason": finish_reason, **asdict(reply.usage)}


@dataclass(frozen=True)
class CompletionTurn:
    user: User
    character_id: UUID
    request: CompletionRequest
    plan: StorePlan
    source: ConversationVersion | None
    max_price: int | None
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

    def prompt(self, inputs: PromptInputs | None, rules: str, max_tokens: int) -> Prompt:
        """The memory goes before the last message, so that a provider's cache of the client's prefix hits."""
        sent = self.request.messages
        head = list(takewhile(lambda each: each.role in ("system", "developer"), sent))
        lines = [Line("assistant" if _ours(each) else "user", each.content) for each in sent[len(head) :]]
        if inputs:
            said = [at for at, each in enumerate(sent[len(head) :]) if each.role == "user"]
            block = f"{prompt.memory_section(inputs)}\n\n{prompt.notes(inputs, datetime.now(UTC))}"
            lines.insert(said[-1] if said else len(lines), Line("user", f"<memory>\n{block}\n</memory>"))
        system = "\n\n".join([rules, *(each.content for each in head)])
        return Prompt(system, lines, self.request.tokens_within(max_tokens))

    async def store(
        self, db: Connection, stories: Stories, inputs: PromptInputs | None, reply: Reply, model: str
    ) -> None:
        if not self.plan.stores:
            return
        message = message_of(reply, model, {**self.plan.origin, RECEIPT: receipt(reply)})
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


def _ours(message: ChatMessage) -> bool:
    return message.name == "example_assistant" or (message.role == "assistant" and not message.example)
