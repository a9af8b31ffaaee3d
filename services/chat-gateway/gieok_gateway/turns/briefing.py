"""Gathers all that a reply is given: history and memory from one snapshot, then recall."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_contracts.recall import Utterance
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import MAX_VARIANTS
from gieok_gateway.catalog.characters.schemas import Character
from gieok_gateway.memory.cache import Memories
from gieok_gateway.memory.recall import Recalled, Retriever
from gieok_gateway.memory.standing import Standing, standing
from gieok_gateway.memory.state import Memory
from gieok_gateway.settings import Settings
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story import timelines_repository as story
from gieok_gateway.story.affinity import Affinity
from gieok_gateway.story.context import Scene
from gieok_gateway.story.messages import Message, numbers_of
from gieok_gateway.turns import notes, past
from gieok_gateway.turns.notes import Notes
from gieok_gateway.turns.past import Past
from gieok_runtime.database import Connection
from gieok_runtime.ids import NOBODY
from gieok_runtime.problems import Conflict, Problem

TAIL_MESSAGES = 60
UNSUMMARIZED_MESSAGES = 500
SCENES = 8


@dataclass(frozen=True)
class Briefing:
    scene: Scene
    character: Character
    replacing: Message | None
    """The reply that this one is a new variant of."""
    past: Past
    standing: Standing
    affinity: Affinity
    notes: Notes
    recall_skipped: bool

    def origin(self, model: str) -> dict[str, Any]:
        """What is stored with the reply: ids and numbers, so that no quotation outlives its source."""
        given = {
            "selection": self.standing.id,
            "recent": self.past.numbers.spans,
            "messages": [message.number for message, _ in self.notes.messages],
            "memories": [block.revision.id for block, _ in self.notes.memories],
        }
        return {"model": model, "recall_skipped": self.recall_skipped, "given": given}


@dataclass(frozen=True)
class View:
    """What a client that builds its own prompt shows to the model, and where that leaves the story."""

    conversation_id: UUID
    shown: Sequence[Message]
    """Oldest first, with those that are not stored yet."""
    replacing: Message | None = None
    revised: Message | None = None
    """A reply that the client holds in other words."""
    fork_at: int | None = None
    """The last position that counts, if the reply will go into a fork."""
    beside: bool = False
    """The reply will open a new conversation in this one's timeline."""


class Briefer:
    def __init__(self, memories: Memories, retriever: Retriever, settings: Settings) -> None:
        self._memories, self._retriever, self._settings = memories, retriever, settings

    async def brief(self, user: User, conversation_id: UUID, said: Message | None) -> Briefing:
        """For a reply to `said`, or without it for another try at the last reply."""
        async with self._memories.snapshot(user, conversation_id) as (db, scene, memory):
            character = _character(scene)
            stored = await messages.before(db, scene, messages.END, TAIL_MESSAGES, hidden=False)
            tail = [each for each in stored if each.number is None or each.number in scene.timeline.live]
            replacing = None if said else _to_replace(tail)
            if replacing:
                tail.remove(replacing)
                scene, memory = _without(numbers_of([replacing]), scene, memory)
            waiting = await _unsummarized(db, scene, memory, tail)
        tail = [replace(said, position=messages.END), *tail] if said else tail
        shown = past.choose(tail, waiting, memory.covered, self._settings.history_tokens)
        return await self._remember(scene, character, memory, replacing, shown)

    async def brief_view(self, user: User, view: View) -> Briefing:
        """From the story as it will be once the reply is stored. Nothing is changed until then."""
        async with self._memories.snapshot(user, view.conversation_id) as (db, scene, memory):
            character = _character(scene)
            leaving = numbers_of(each for each in (view.replacing, view.revised) if each)
            if view.fork_at is not None:
                later, next_position = await messages.later_in(db, scene.timeline, view.fork_at)
                leaving |= later | await story.edits_from(db, scene.timeline, next_position)
            scene, memory = _without(leaving, scene, memory)
            if view.beside:
                scene = replace(scene, conversation_id=NOBODY)
            waiting = await _unsummarized(db, scene, memory, view.shown)
        waiting = [each for each in waiting if view.fork_at is None or each.position <= view.fork_at]
        earlier = past.choose([], waiting, memory.covered, self._settings.history_tokens).earlier
        return await self._remember(scene, character, memory, view.replacing, Past(view.shown, earlier))

    async def _remember(
        self, scene: Scene, character: Character, memory: Memory, replacing: Message | None, shown: Past
    ) -> Briefing:
        stands = standing(memory, scene.zone, self._settings.memory_tokens)
        recalled = await self._recall(scene, memory, shown)
        room = self._settings.memory_tokens - stands.tokens
        noted = notes.choose(scene, memory, recalled or Recalled(), stands, _query(shown), room)
        affinity = memory.curve(scene.settings).now
        return Briefing(
            scene, character, replacing, shown, stands, affinity, noted, recall_skipped=recalled is None
        )

    async def _recall(self, scene: Scene, memory: Memory, shown: Past) -> Recalled | None:
        if not shown.recent or not scene.timeline.live:
            return Recalled()
        context = [Utterance(role=each.role, text=each.text) for each in shown.recent[-3:-1]]
        # Without a model nothing reads the recent messages, and recall is all there is to show.
        skip = shown.numbers if self._settings.has_model else numbers_of(shown.recent[-1:])
        try:
            return await self._retriever.recall(
                scene,
                memory,
                _query(shown),
                context,
                shown=skip,
                limit=SCENES,
                seconds=self._settings.recall_seconds,
            )
        except Problem:  # Whatever is wrong with the retriever, the reply can do without it.
            return None


def _character(scene: Scene) -> Character:
    if scene.character is None:
        raise Conflict("character_unavailable", "This character was deleted or made private.")
    return scene.character


def _query(shown: Past) -> str:
    return shown.recent[-1].text if shown.recent else ""


def _to_replace(tail: Sequence[Message]) -> Message | None:
    """None if the last message is the user's, which then gets its first reply."""
    if not tail:
        raise Conflict("nothing_to_regenerate", "There is no message to reply to yet.")
    return replaceable(tail[0]) if tail[0].role == "assistant" else None


def replaceable(reply: Message) -> Message:
    if len(reply.variants) >= MAX_VARIANTS:
        raise Conflict("too_many_variants", f"A reply can have {MAX_VARIANTS} variants.")
    return reply


def _without(numbers: Numbers, scene: Scene, memory: Memory) -> tuple[Scene, Memory]:
    """As if they had left already, so that what takes their place is not prompted with what they said."""
    if not numbers:
        return scene, memory
    windows = [each.number for each in memory.batches.values() if numbers & each.messages]
    live = scene.timeline.live - numbers - Numbers.of(windows)
    return replace(scene, timeline=replace(scene.timeline, live=live)), memory.advanced(live)


async def _unsummarized(
    db: Connection, scene: Scene, memory: Memory, tail: Sequence[Message]
) -> list[Message]:
    numbers = list(scene.timeline.live - memory.covered - numbers_of(tail))[-UNSUMMARIZED_MESSAGES:]
    elsewhere = [
        each for each in await messages.unsealed(db, scene) if each.conversation_id != scene.conversation_id
    ]
    return [*await messages.numbered(db, scene.timeline, numbers), *elsewhere]
