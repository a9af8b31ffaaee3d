"""Decides which blocks to summarize as one rollup: details as an episode, episodes or arcs as an arc."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Literal

from gieok_contracts.memory import Block
from gieok_contracts.narrative import parents

RollupKind = Literal["episode", "arc"]

EPISODE_TURNS, ARC_TURNS = 50, 500
MAX_ARCS = 4
MAX_CHILDREN = 40


def next_rollup(blocks: Sequence[Block], before: int | None) -> tuple[RollupKind, Sequence[Block]] | None:
    """Returns the kind and the children of a rollup that is due, given blocks in story order.

    It leaves the blocks from position `before` on alone, because a summary is missing there.
    """
    parent_of = parents(blocks)
    uncovered = [
        each for each in blocks if each.key not in parent_of and (before is None or each.position < before)
    ]
    details, episodes, arcs = (
        [each for each in uncovered if each.kind == kind] for kind in ("detail", "episode", "arc")
    )
    if group := _first_full_run(details, [each for each in blocks if each.kind == "episode"], EPISODE_TURNS):
        return "episode", group
    if group := _first_full_run(episodes, [each for each in blocks if each.kind == "arc"], ARC_TURNS):
        return "arc", group
    if len(arcs) > MAX_ARCS:
        return "arc", min(pairwise(arcs), key=turns)
    return None


def turns(blocks: Sequence[Block]) -> int:
    return sum(block.revision.turns for block in blocks)


def _first_full_run(children: Sequence[Block], above: Sequence[Block], size: int) -> Sequence[Block]:
    """Returns the first run of children that has `size` turns, or that a later rollup keeps from growing."""
    ends = [block.position for block in above]
    for index, members in groupby(children, key=lambda child: bisect_left(ends, child.position)):
        run: list[Block] = []
        for child in members:
            run.append(child)
            if turns(run) >= size or len(run) == MAX_CHILDREN:
                return run
        if index < len(ends):
            return run
    return ()
