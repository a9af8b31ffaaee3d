"""Chooses the recalled messages and memories that fit into what is left of the memory budget."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo
from functools import partial
from typing import NamedTuple

from gieok_contracts.memory import Block
from gieok_gateway.memory.core import CoreMemory, render_block
from gieok_gateway.memory.recall import RecallResult
from gieok_gateway.memory.selection import cost
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import Message
from gieok_gateway.turns.quotes import Passage, Quotes, by_priority
from gieok_models.excerpts import one_line

FRAME_TOKENS = 50
"""The headings round the standing memory and the notes take about this many."""
MEMORY_DELAY, TOKENS_PER_DELAY = 2, 10
"""The best memory is as urgent as the second message. A long one, such as a summary, waits longer."""


class _Memory(NamedTuple):
    block: Block
    line: str


@dataclass(frozen=True)
class RecalledItems:
    """Each recalled item comes with its line in the prompt, in story order."""

    messages: Sequence[tuple[Message, str]] = ()
    memories: Sequence[tuple[Block, str]] = ()
    skipped: bool = False
    """True if the retriever gave no answer."""

    @property
    def tokens(self) -> int:
        return sum(cost(line) for _, line in (*self.messages, *self.memories))


def quote(context: ConversationContext, zone: tzinfo | None, message: Message, text: str) -> str:
    """Without a `zone` the story keeps its own time, and no real date is shown."""
    day = f"[{message.at.astimezone(zone).date()}] " if zone else ""
    return f"{day}{context.speaker_of(message)}: {one_line(text)}"


def choose(
    context: ConversationContext,
    zone: tzinfo | None,
    memory: TimelineMemory,
    recalled: RecallResult,
    core_memory: CoreMemory,
    room: int,
) -> RecalledItems:
    """Messages and memories take turns, best first, so that neither crowds the other out."""
    blocks = [block for block, _ in recalled.memories if block.key not in core_memory.unclipped]
    wanted: list[tuple[float, Passage | _Memory]] = [*by_priority(recalled.hits)]
    for rank, block in enumerate(blocks, 1):
        line = render_block(memory, zone, block)
        wanted.append((rank * max(MEMORY_DELAY, cost(line) / TOKENS_PER_DELAY), _Memory(block, line)))
    quotes, remembered, room = Quotes(partial(quote, context, zone)), [], room - FRAME_TOKENS
    for _, item in sorted(wanted, key=lambda each: each[0]):
        if isinstance(item, Passage):
            room -= quotes.add(item, room)
        elif cost(item.line) <= room:
            remembered.append(item)
            room -= cost(item.line)
    return RecalledItems(quotes.lines(), sorted(remembered, key=lambda each: each.block.position))
