"""Holds all that a reply's prompt is built from."""

from dataclasses import dataclass, field
from typing import Any

from gieok_gateway.catalog.characters.schemas import Character
from gieok_gateway.memory.core import CoreMemory
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.affinity import Affinity
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import Message
from gieok_gateway.turns.history import PromptHistory
from gieok_gateway.turns.notes import RecalledItems


@dataclass
class PromptInputs:
    context: ConversationContext
    character: Character
    memory: TimelineMemory
    replacing: Message | None
    """The new reply is a variant of this one."""
    history: PromptHistory
    core_memory: CoreMemory
    notes: RecalledItems = field(default_factory=RecalledItems)
    """They are empty until `PromptLoader.recall` has run."""

    @property
    def affinity(self) -> Affinity:
        return self.memory.curve(self.context.settings).now

    @property
    def dated(self) -> bool:
        """True if the prompt may give real dates and times."""
        return self.context.settings.real_clock and not self.memory.has_calendar

    @property
    def origin(self) -> dict[str, Any]:
        """This is stored with the reply. It has only ids and numbers, so no quotation outlives its source."""
        given = {
            "selection": self.core_memory.id,
            "recent": self.history.numbers.spans,
            "messages": [message.number for message, _ in self.notes.messages],
            "memories": [str(block.revision.id) for block, _ in self.notes.memories],
        }
        return {"recall_skipped": self.notes.skipped, "given": given}
