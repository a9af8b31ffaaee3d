"""The memory that stands in every prompt of a timeline, as text."""

from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property, partial
from hashlib import sha256
from uuid import UUID
from weakref import WeakKeyDictionary

from gieok_contracts.memory import NARRATIVE, Block, Kind
from gieok_gateway.memory.selection import select
from gieok_gateway.memory.state import Memory
from gieok_models.tokens import estimate_tokens

RECALL_SHARE = 0.15
"""The part of the budget that is always left for what a turn recalls."""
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
class Standing:
    text: str
    tokens: int
    revisions: list[UUID]
    keys: frozenset[str]
    whole: frozenset[str]
    """The keys of the blocks that are not cut short."""

    @cached_property
    def id(self) -> UUID:
        return UUID(bytes=sha256(b"".join(each.bytes for each in self.revisions)).digest()[:16])


_kept: WeakKeyDictionary[Memory, dict[tuple[tzinfo, int], Standing]] = WeakKeyDictionary()


def standing(memory: Memory, zone: tzinfo, budget: int) -> Standing:
    kept = _kept.setdefault(memory, {})
    if (zone, budget) not in kept:
        kept[zone, budget] = _write(memory, zone, budget)
    return kept[zone, budget]


def line(memory: Memory, zone: tzinfo, block: Block) -> str:
    if block.kind == "promise":
        return f"- [{block.status or 'pending'}{f', due {block.due}' if block.due else ''}] {block.text}"
    if block.kind in (*NARRATIVE, "turning_point"):
        return f"- {memory.when(block).astimezone(zone).date()}: {block.text}"
    if block.kind == "speech" and not any(each.by_hand for each in block.history):
        earlier = [each.text for each in block.history if each.text and each.text != block.text]
        return f"- {block.text} (earlier: {earlier[-1]})" if earlier else f"- {block.text}"
    return f"- {block.text}"


def _write(memory: Memory, zone: tzinfo, budget: int) -> Standing:
    room = int(budget * (1 - RECALL_SHARE)) - sum(estimate_tokens(heading) + 2 for heading in SECTIONS)
    selection = select(memory.blocks, memory.parents, partial(line, memory, zone), room)
    shown = [block for block in memory.blocks if block.key in selection.lines]
    text = "\n\n".join(
        "\n".join([heading, *lines])
        for heading, kinds in SECTIONS.items()
        if (lines := [selection.lines[block.key] for block in shown if block.kind in kinds])
    )
    keys = frozenset(selection.lines)
    return Standing(
        text, estimate_tokens(text), [each.revision.id for each in shown], keys, keys - selection.clipped
    )
