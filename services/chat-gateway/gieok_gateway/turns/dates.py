"""Takes real dates out of a prompt's lines, for a story that keeps its own time."""

import re
from dataclasses import replace

from gieok_gateway.memory.core import render_block
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.turns.notes import RecalledItems

QUOTE_DATE = re.compile(r"^\[[^]]*\] ")


def undated(quote: str) -> str:
    return QUOTE_DATE.sub("", quote)


def without_dates(notes: RecalledItems, memory: TimelineMemory) -> RecalledItems:
    return replace(
        notes,
        messages=[(message, undated(line)) for message, line in notes.messages],
        memories=[(block, render_block(memory, None, block)) for block, _ in notes.memories],
    )
