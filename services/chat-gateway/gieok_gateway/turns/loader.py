"""Loads a turn's prompt inputs: history and memory from one snapshot, and then recall."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_contracts.recall import MAX_RELEVANT, ContextMessage
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import MAX_VARIANTS
from gieok_gateway.catalog.characters.schemas import Character
from gieok_gateway.memory.cache import MemoryCache
from gieok_gateway.memory.recall import RetrieverClient
from gieok_gateway.memory.state import UNSUMMARIZED_MESSAGES, TimelineMemory
from gieok_gateway.settings import Settings
from gieok_gateway.story.claims import masked
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import END, Message, numbers_of
from gieok_gateway.story.reader import StoryReader
from gieok_gateway.turns import notes
from gieok_gateway.turns.inputs import PromptInputs
from gieok_gateway.turns.notes import RecalledItems
from gieok_gateway.turns.triggers import Trigger
from gieok_runtime.ids import NOBODY
from gieok_runtime.problems import Conflict, Problem

TAIL_MESSAGES = 60


@dataclass(frozen=True)
class ClientView:
    """A client that builds its own prompt shows this to the model, and leaves the story in this state."""

    conversation_id: UUID
    shown: Sequence[Message]
    """They are oldest first, and include those that are not stored yet."""
    replacing: Message | None = None
    revised: Message | None = None
    """The client holds this reply in other words."""
    fork_at: int | None = None
    """If the reply will go into a fork, this is the last position that counts."""
    opens_conversation: bool = False
    """True if the reply will open a new conversation in this one's timeline."""


class PromptLoader:
    def __init__(self, memories: MemoryCache, retriever: RetrieverClient, settings: Settings) -> None:
        self._memories, self._retriever, self._settings = memories, retriever, settings

    async def load(self, user: User, conversation_id: UUID, trigger: Trigger) -> PromptInputs:
        async with self._memories.snapshot(user, conversation_id) as (db, context, memory):
            character, live = _character(context), context.timeline.live
            stored = await StoryReader(db, context).before(END, TAIL_MESSAGES, hidden=False)
            tail = [each for each in stored if each.number is None or each.number in live]
            replacing = _to_replace(tail, stored) if trigger.replaces_last_reply else None
            if replacing:
                tail.remove(replacing)
                context, memory = _without(numbers_of([replacing]), context, memory)
            waiting = await _unsummarized(StoryReader(db, context), memory, tail)
        new = [replace(each, position=END) for each in reversed(trigger.messages)]
        tail = [*new, *masked(tail, memory.all_claims)]
        return PromptInputs(context, character, memory, replacing, tail, waiting)

    async def load_view(self, user: User, view: ClientView) -> PromptInputs:
        """Loads the story as it will be once the reply is stored. Nothing is changed until then."""
        async with self._memories.snapshot(user, view.conversation_id) as (db, context, memory):
            character = _character(context)
            leaving = numbers_of(each for each in (view.replacing, view.revised) if each)
            if view.fork_at is not None:
                sent = [each for each in view.shown if each.conversation_id == NOBODY]
                leaving |= (await StoryReader(db, context).parting(view.fork_at, sent)).left
            context, memory = _without(leaving, context, memory)
            if view.opens_conversation:
                context = replace(context, conversation_id=NOBODY)
            waiting = await _unsummarized(StoryReader(db, context), memory, view.shown)
        waiting = [each for each in waiting if view.fork_at is None or each.position <= view.fork_at]
        return PromptInputs(context, character, memory, view.replacing, view.shown[::-1], waiting)

    async def recall(self, inputs: PromptInputs | None, *, has_reader: bool) -> None:
        """Fills in the notes with what the last message brings to mind, once the inputs are fitted."""
        if not (inputs and inputs.history.recent and inputs.context.timeline.live):
            return
        context, memory, (*before, last) = inputs.context, inputs.memory, inputs.history.recent
        # Without a model nothing reads the recent messages, and recall is all there is to show.
        shown = inputs.history.numbers if has_reader else numbers_of([last])
        try:
            recalled = await self._retriever.recall(
                context,
                memory,
                last.text,
                [ContextMessage(role=each.role, text=each.text) for each in before[-2:]],
                shown=shown,
                limit=MAX_RELEVANT,
                seconds=self._settings.recall_seconds,
            )
        except Problem:  # Whatever is wrong with the retriever, the reply can do without it.
            inputs.notes = RecalledItems(skipped=True)
        else:
            room = inputs.memory_tokens - inputs.core_memory.tokens
            inputs.notes = notes.choose(context, inputs.zone, memory, recalled, inputs.core_memory, room)


def _character(context: ConversationContext) -> Character:
    if context.character is None:
        raise Conflict("character_unavailable", "This character was deleted or made private.")
    return context.character


def _to_replace(tail: Sequence[Message], stored: Sequence[Message]) -> Message | None:
    """Returns None if the last message is the user's, which then gets its first reply."""
    if stored and not tail:
        detail = "Memory was reset after this message, so it cannot be answered again. Send a new one."
        raise Conflict("memory_was_reset", detail)
    if not tail:
        raise Conflict("nothing_to_regenerate", "There is no message to reply to yet.")
    return replaceable(tail[0]) if tail[0].role == "assistant" else None


def replaceable(reply: Message) -> Message:
    if len(reply.variants) >= MAX_VARIANTS:
        raise Conflict("too_many_variants", f"A reply can have {MAX_VARIANTS} variants.")
    return reply


def _without(
    numbers: Numbers, context: ConversationContext, memory: TimelineMemory
) -> tuple[ConversationContext, TimelineMemory]:
    """Hides these numbers as if they had left, so that their replacement is not prompted with them."""
    if not numbers:
        return context, memory
    windows = [each.number for each in memory.batches.values() if numbers & each.messages]
    live = context.timeline.live - numbers - Numbers.of(windows)
    return replace(context, timeline=replace(context.timeline, live=live)), memory.advanced(live)


async def _unsummarized(story: StoryReader, memory: TimelineMemory, tail: Sequence[Message]) -> list[Message]:
    numbers = list(story.timeline.live - memory.told - numbers_of(tail))[-UNSUMMARIZED_MESSAGES:]
    here = story.context.conversation_id
    elsewhere = [each for each in await story.unsealed() if each.conversation_id != here]
    return [*masked(await story.numbered(numbers), memory.all_claims), *elsewhere]
