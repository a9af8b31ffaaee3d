"""Holds all that a reply's prompt is built from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any

from gieok_gateway.catalog.characters.schemas import Character
from gieok_gateway.catalog.characters.sheet import Sheet
from gieok_gateway.catalog.lore.selection import Place
from gieok_gateway.memory.core import CoreMemory
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.affinity import Affinity
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import Message
from gieok_gateway.turns.history import PromptHistory
from gieok_gateway.turns.notes import RecalledItems


@dataclass(frozen=True)
class Setting:
    """A prompt tells this much of the character, the user and the world."""

    sheet: Sheet
    persona: str
    lore: Sequence[tuple[Place, str]]


@dataclass
class PromptInputs:
    """The loader gives the first fields. Fitting them to a budget fills in the others."""

    context: ConversationContext
    character: Character
    memory: TimelineMemory
    replacing: Message | None
    """The new reply is a variant of this one."""
    tail: Sequence[Message]
    """This is the end of the conversation, newest first."""
    waiting: Sequence[Message]
    """No summary covers these other messages yet."""
    setting: Setting = field(init=False)
    """A client that builds its own prompt has none."""
    history: PromptHistory = field(init=False)
    core_memory: CoreMemory = field(init=False)
    memory_tokens: int = 0
    """Core memory and the notes share this room."""
    shortened: bool = False
    """True if the newest message did not fit whole."""
    notes: RecalledItems = field(default_factory=RecalledItems)
    """They are empty until `PromptLoader.recall` has run."""

    @property
    def affinity(self) -> Affinity:
        return self.memory.curve(self.context.settings).now

    @property
    def zone(self) -> tzinfo | None:
        """It is None if the prompt may give no real dates and times."""
        return None if self.memory.has_calendar else self.context.clock

    @property
    def origin(self) -> dict[str, Any]:
        """This is stored with the reply. It has only ids and numbers, so no quotation outlives its source."""
        given = {
            "selection": self.core_memory.id,
            "recent": self.history.numbers.spans,
            "messages": [message.number for message, _ in self.notes.messages],
            "memories": [str(block.revision.id) for block, _ in self.notes.memories],
        }
        cut = {"shortened": True} if self.shortened else {}
        return {"recall_skipped": self.notes.skipped, "given": given, **cut}
