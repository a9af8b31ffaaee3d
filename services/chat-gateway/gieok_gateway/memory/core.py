"""Renders *core memory*: the blocks that are in every prompt of a timeline, whatever is recalled."""

from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property, partial
from hashlib import sha256
from uuid import UUID
from weakref import WeakKeyDictionary

from gieok_contracts.memory import NARRATIVE, Block, Kind
from gieok_gateway.memory.selection import select
from gieok_gateway.memory.state import TimelineMemory
from gieok_models.tokens import estimate_tokens

RECALL_SHARE = 0.25
"""This share of the budget is always left for what a turn recalls."""
# What changes least comes first, for the providers' prefix caches.
SECTIONS: dict[str, tuple[Kind, ...]] = {
    "## Who the user is": ("profile",),
    "## How you speak to each other": ("speech",),
    "## Turning points": ("turning_point",),
    "## Facts": ("fact",),
    "## Promises": ("promise",),
    "## The story so far": NARRATIVE,
}


@dataclass(frozen=True)
class CoreMemory:
    text: str
    tokens: int
    revisions: list[UUID]
    keys: frozenset[str]
    unclipped: frozenset[str]
    """These are the keys of the blocks that were not cut short."""

    @cached_property
    def id(self) -> UUID:
        return UUID(bytes=sha256(b"".join(each.bytes for each in self.revisions)).digest()[:16])


_cache: WeakKeyDictionary[TimelineMemory, dict[tuple[tzinfo, int], CoreMemory]] = WeakKeyDictionary()


def core_memory(memory: TimelineMemory, zone: tzinfo, budget: int) -> CoreMemory:
    cached = _cache.setdefault(memory, {})
    if (zone, budget) not in cached:
        cached[zone, budget] = _render(memory, zone, budget)
    return cached[zone, budget]


def render_block(memory: TimelineMemory, zone: tzinfo, block: Block) -> str:
    if block.kind == "promise":
        return f"- [{block.status or 'pending'}{f', due {block.due}' if block.due else ''}] {block.text}"
    if block.kind in (*NARRATIVE, "turning_point"):
        return f"- {memory.when(block).astimezone(zone).date()}: {block.text}"
    if block.kind == "speech" and not any(each.by_hand for each in block.history):
        earlier = [each.text for each in block.history if each.text and each.text != block.text]
        return f"- {block.text} (earlier: {earlier[-1]})" if earlier else f"- {block.text}"
    return f"- {block.text}"


def _render(memory: TimelineMemory, zone: tzinfo, budget: int) -> CoreMemory:
    room = int(budget * (1 - RECALL_SHARE)) - sum(estimate_tokens(heading) + 2 for heading in SECTIONS)
    selection = select(memory.blocks, memory.parents, partial(render_block, memory, zone), room)
    shown = [block for block in memory.blocks if block.key in selection.lines]
    text = "\n\n".join(
        "\n".join([heading, *lines])
        for heading, kinds in SECTIONS.items()
        if (lines := [selection.lines[block.key] for block in shown if block.kind in kinds])
    )
    keys = frozenset(selection.lines)
    return CoreMemory(
        text, estimate_tokens(text), [each.revision.id for each in shown], keys, keys - selection.clipped
    )
