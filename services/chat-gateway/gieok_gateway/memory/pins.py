"""Refuses a pin that would not fit, since a pinned block is promised a place in every prompt."""

from collections.abc import Iterable, Sequence

from gieok_contracts.memory import Block, Change
from gieok_gateway.memory.core import core_tokens
from gieok_gateway.memory.selection import cost
from gieok_runtime.problems import Problem

PIN_SHARE = 0.5
"""Pins may take this share of core memory."""
MARK_TOKENS = 10
"""A line's date or status takes about this many."""


def require_room(blocks: Iterable[Block], changes: Sequence[Change], budget: int) -> None:
    """Pins that are over the limit already, as after an import, may still be made shorter."""
    before = {each.key: _size(each) for each in blocks if each.pinned}
    changed = {each.key or "": _size(each) if each.pinned else 0 for each in changes}
    limit, total = int(core_tokens(budget) * PIN_SHARE), sum((before | changed).values())
    if total > max(limit, sum(before.values())):
        required = sum(changed.values())
        left = max(limit - (total - required), 0)
        detail = f"This pin takes {required:,} tokens, and pins have {left:,} of their {limit:,} left."
        advice = "Shorten it, unpin something else, or save it unpinned."
        raise Problem(
            "pin_too_large", f"{detail} {advice}", status=422, required=required, current=left, limit=limit
        )


def _size(block: Block | Change) -> int:
    return cost(f"{block.text}{block.when or ''}") + MARK_TOKENS
