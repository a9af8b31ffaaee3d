"""Renders *core memory*: the blocks that are in every prompt of a timeline, whatever is recalled."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, tzinfo
from functools import cached_property, partial
from hashlib import sha256
from uuid import UUID
from weakref import WeakKeyDictionary

from gieok_contracts.memory import IN_COMPANY, NARRATIVE, Block, Kind
from gieok_gateway.memory.priorities import priorities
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
    "## The scene, as last noted": ("scene",),
    "# The user's standing requests, out of character": ("direction",),
}
SECRETS = "# Unknown to your character, who must not mention or act on it"
"""What the character does not know goes under this heading, apart from its memory."""
_HEADINGS = {kind: heading for heading, kinds in SECTIONS.items() for kind in kinds}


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


_cache: WeakKeyDictionary[TimelineMemory, dict[tuple[tzinfo | None, int], CoreMemory]] = WeakKeyDictionary()


def core_tokens(budget: int) -> int:
    return int(budget * (1 - RECALL_SHARE))


def core_memory(memory: TimelineMemory, zone: tzinfo | None, budget: int) -> CoreMemory:
    """Without a `zone`, or if the story has its own calendar, no real date is shown."""
    cached = _cache.setdefault(memory, {})
    if (zone, budget) not in cached:
        cached[zone, budget] = _render(memory, zone, budget)
    return cached[zone, budget]


def render_block(memory: TimelineMemory, zone: tzinfo | None, block: Block) -> str:
    zone = None if memory.has_calendar else zone
    marks = ", ".join(mark for mark in _marks(memory, block, dated=zone is not None) if mark)
    start = f"- [{marks}] " if marks else "- "
    if zone and block.kind in (*NARRATIVE, "turning_point"):
        return f"{start}{memory.when(block).astimezone(zone).date()}: {block.text}"
    return start + block.text


def _marks(memory: TimelineMemory, block: Block, *, dated: bool) -> Iterator[str | None]:
    if block.kind == "promise":
        yield block.status or "pending"
        yield f"due {block.due}" if block.due and (dated or block.edit) else None
        yield block.when if block.when and block.when not in block.text else None
    elif block.when:
        yield f"temporary: {block.when}"
    if block.kind == "speech":
        yield "in front of others" if block.key.endswith(IN_COMPANY) else None
        yield "when alone" if block.key + IN_COMPANY in memory.by_key else None
    yield "the user does not know" if block.unknown_to == "user" else None


def _earlier_speech(blocks: Iterable[Block]) -> Iterator[tuple[str, str]]:
    """Yields the key of each way of speaking that the story has changed, with a note of the one before."""
    for block in blocks:
        if block.kind == "speech" and not any(each.by_hand for each in block.history):
            earlier = [each.text for each in block.history if each.text and each.text != block.text]
            yield from ((block.key, f" (earlier: {text})") for text in earlier[-1:])


def _heading(block: Block) -> str:
    return SECRETS if block.unknown_to == "character" else _HEADINGS[block.kind]


def _render(memory: TimelineMemory, zone: tzinfo | None, budget: int) -> CoreMemory:
    used = set(map(_heading, memory.blocks))
    room = core_tokens(budget) - sum(estimate_tokens(heading) + 2 for heading in used)
    today = memory.windows[-1].at.date() if memory.windows else date.min
    ranked = priorities(memory.blocks, memory.parents, today)
    selection = select(ranked, partial(render_block, memory, zone), room)
    noted = [
        (key, selection.lines[key] + note)
        for key, note in _earlier_speech(memory.blocks)
        if key in selection.lines
    ]
    selection.fill(noted, selection.room)
    shown = [block for block in memory.blocks if block.key in selection.lines]
    text = "\n\n".join(
        "\n".join([heading, *lines])
        for heading in (*SECTIONS, SECRETS)
        if (lines := [selection.lines[block.key] for block in shown if _heading(block) == heading])
    )
    keys = frozenset(selection.lines)
    return CoreMemory(
        text, estimate_tokens(text), [each.revision.id for each in shown], keys, keys - selection.clipped
    )
