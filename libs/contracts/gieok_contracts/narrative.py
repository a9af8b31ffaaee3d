"""Works out how details, episodes and arcs nest.

An episode or an arc is a *rollup*: one summary of the blocks below it. A block is inside a rollup whose
dependencies include all of its own. A rollup that the user has made their own outlives repairs, and
goes on holding the blocks that tell its messages.
"""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from gieok_contracts.memory import NARRATIVE, ROLLUPS, Block
from gieok_contracts.numbers import Numbers

_position = attrgetter("position")


def dependencies(block: Block) -> Numbers:
    """Returns a block's sources and those of any hand edit that gave its text. A rollup inherits them all."""
    return block.sources | block.revision.sources if block.revision.by_hand else block.sources


def parents(blocks: Sequence[Block]) -> dict[str, Block]:
    """Maps the key of each block that is inside a rollup to the smallest such rollup."""
    episodes, arcs = (sorted((each for each in blocks if each.kind == kind), key=_order) for kind in ROLLUPS)
    found = {}
    for block in blocks:
        if block.kind in NARRATIVE:
            above, inside = episodes if block.kind == "detail" else arcs, dependencies(block)
            for each in above[bisect_left(above, block.position, key=_position) :]:
                holds = inside <= dependencies(each) or inside & each.revision.anchor
                if holds and (each.kind != block.kind or _order(each) > _order(block)):
                    found[block.key] = each
                    break
    return found


def _order(block: Block) -> tuple[int, int, str]:
    return block.position, len(block.sources), block.key
