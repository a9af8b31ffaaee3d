"""Chooses the recalled messages and memories that fit into what is left of the memory budget."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from gieok_contracts.memory import Block
from gieok_gateway.memory.core import CoreMemory, render_block
from gieok_gateway.memory.recall import RecallResult
from gieok_gateway.memory.selection import cost
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import Message
from gieok_models.excerpts import excerpt, one_line

FRAME_TOKENS = 50
"""The headings round the standing memory and the notes take about this many."""
MESSAGE_TOKENS = 300
PARTNER_TOKENS = 80


@dataclass(frozen=True)
class RecalledItems:
    """Each recalled item comes with its line in the prompt, in story order."""

    messages: Sequence[tuple[Message, str]] = ()
    memories: Sequence[tuple[Block, str]] = ()
    skipped: bool = False
    """True if the retriever gave no answer."""


def quote(context: ConversationContext, message: Message, text: str) -> str:
    speaker = context.speaker_of(message)
    return f"[{message.at.astimezone(context.zone).date()}] {speaker}: {one_line(text)}"


def choose(
    context: ConversationContext,
    memory: TimelineMemory,
    recalled: RecallResult,
    core_memory: CoreMemory,
    query: str,
    room: int,
) -> RecalledItems:
    """Messages and memories take turns, best first, so that neither crowds the other out."""
    room -= FRAME_TOKENS
    longest = min(MESSAGE_TOKENS, room // 2)
    quoted: dict[int, tuple[Message, str]] = {}
    remembered: list[tuple[Block, str]] = []
    hits = [hit for hit in recalled.hits if hit.relevant]
    blocks = [block for block, _ in recalled.memories if block.key not in core_memory.unclipped]
    for hit, block in zip_longest(hits, blocks):
        for message, tokens in ((hit.message, longest), (hit.partner, PARTNER_TOKENS)) if hit else ():
            if message and message.position not in quoted:
                if cost(text := quote(context, message, excerpt(message.text, query, tokens))) > room:
                    break
                quoted[message.position] = message, text
                room -= cost(text)
        if block and cost(text := render_block(memory, context.zone, block)) <= room:
            remembered.append((block, text))
            room -= cost(text)
    return RecalledItems(
        [quoted[position] for position in sorted(quoted)],
        sorted(remembered, key=lambda each: each[0].position),
    )
