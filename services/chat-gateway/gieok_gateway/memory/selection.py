"""Chooses the blocks of core memory within a token budget. The others can still be recalled."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from gieok_contracts.memory import NARRATIVE, Block
from gieok_models.excerpts import clip, fair_share
from gieok_models.tokens import estimate_tokens

MAX_FACTS = 100
MAX_PROMISES = 30
"""Only this many of the newest pending promises are essential. Older ones are added if there is room."""
MAJOR_IMPORTANCE, PROTECTED_IMPORTANCE = 7, 8
"""A turning point is major from the first, and a detail stays beside its episode from the second."""
NARRATIVE_SHARE = 0.3
"""The details, episodes and arcs keep this share of the budget, however much else there is."""
NEWEST_DETAILS = 2
MIN_LINE_TOKENS = 16


@dataclass
class Selection:
    room: int
    lines: dict[str, str] = field(default_factory=dict)
    """Each chosen block's key maps to its line."""
    clipped: set[str] = field(default_factory=set)

    def add(self, key: str, line: str, *, reserved: int = 0) -> None:
        if key not in self.lines and cost(line) <= self.room - reserved:
            self.lines[key] = line
            self.room -= cost(line)


def cost(line: str) -> int:
    return estimate_tokens(line) + 1


def select(
    blocks: Sequence[Block], parents: Mapping[str, Block], render: Callable[[Block], str], budget: int
) -> Selection:
    """Takes blocks in story order, and fills the budget: essentials, the narrative, then the rest."""
    ranked = sorted(blocks, key=lambda block: (not block.pinned, -block.importance, -block.position))
    narrative = {
        each.key: render(each) for each in blocks if each.kind in NARRATIVE and each.key not in parents
    }
    reserved = min(sum(map(cost, narrative.values())), int(budget * NARRATIVE_SHARE))
    selection = Selection(budget)
    for block in _essential(blocks, ranked):
        selection.add(block.key, render(block), reserved=reserved)
    _add_narrative({key: line for key, line in narrative.items() if key not in selection.lines}, selection)
    for block in _optional(blocks):
        if selection.room < MIN_LINE_TOKENS:
            break
        selection.add(block.key, render(block))
    return selection


def _essential(blocks: Sequence[Block], ranked: Sequence[Block]) -> Iterable[Block]:
    pending = [each for each in blocks if each.kind == "promise" and each.status == "pending"]
    yield from (each for each in ranked if each.kind in ("profile", "speech"))
    yield from (each for each in ranked if each.pinned and each.kind != "fact")
    facts = [each for each in ranked if each.kind == "fact"][:MAX_FACTS]
    yield from (each for each in facts if each.pinned)
    yield from reversed(pending[-MAX_PROMISES:])
    yield from facts
    yield from [
        each for each in ranked if each.kind == "turning_point" and each.importance >= MAJOR_IMPORTANCE
    ][:MAX_FACTS]


def _add_narrative(narrative: Mapping[str, str], selection: Selection) -> None:
    """Adds a line for each part of the story. If they do not all fit, the longest are cut to one length."""
    keys = (
        list(narrative)[::-1][: selection.room // MIN_LINE_TOKENS]
        if _size(narrative) > selection.room
        else list(narrative)
    )
    longest = fair_share([cost(narrative[key]) for key in keys], selection.room)
    for key in keys:
        selection.add(key, line := clip(narrative[key], longest - 1))
        if line != narrative[key]:
            selection.clipped.add(key)


def _size(lines: Mapping[str, str]) -> int:
    return sum(map(cost, lines.values()))


def _optional(blocks: Sequence[Block]) -> Iterable[Block]:
    newest = blocks[::-1]
    yield from islice((each for each in newest if each.kind == "detail"), NEWEST_DETAILS)
    yield from (each for each in newest if each.kind == "turning_point")
    yield from (each for each in newest if each.kind == "promise")
    yield from (each for each in newest if each.kind == "detail" and each.importance >= PROTECTED_IMPORTANCE)
