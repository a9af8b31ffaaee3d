"""Finds the rollups (episodes and arcs) that a change has made stale, and the blocks that a new one needs."""

from collections.abc import Sequence
from typing import NamedTuple

from gieok_contracts.blocks import resolve
from gieok_contracts.memory import Block, Revision
from gieok_contracts.narrative import dependencies, parents
from gieok_contracts.numbers import Numbers
from gieok_runtime.database import Connection
from gieok_runtime.ids import new_id
from gieok_writer.revisions import repository
from gieok_writer.revisions.view import TimelineView


class Narrative(NamedTuple):
    blocks: list[Block]
    """These are the valid rollups, the new detail, and every detail that no episode covers."""
    stale: list[Block]


async def load_narrative(db: Connection, view: TimelineView, detail: Revision, *, redo: bool) -> Narrative:
    """Loads the timeline's narrative blocks as they will be once this new detail is stored."""
    rollups = await repository.rollups(db, view)
    current = resolve([*await repository.history(db, view, detail.key), detail], view.live)
    # A redo replaces quotations, so what a model made of them is stale. A quoted rollup has its own redo.
    stale = stale_rollups(current, rollups) if redo else []
    if stale and await repository.quoted_keys(db, view, [each.key for each in stale]):
        stale = []
    rollups = [block for block in rollups if block not in stale]
    covered = Numbers.union(dependencies(block) for block in rollups if block.kind == "episode")
    details = await repository.details_outside(db, view, covered)
    return Narrative([*rollups, *current, *(each for each in details if each.key != detail.key)], stale)


def stale_rollups(changed: Sequence[Block], rollups: Sequence[Block]) -> list[Block]:
    """Returns the rollups above the changed blocks, up to the first that the user has pinned or edited."""
    parent_of, found = parents([*rollups, *(each for each in changed if each.kind == "detail")]), {}
    for child in changed:
        parent = parent_of.get(child.key)
        while parent and not (parent.pinned or parent.revision.by_hand):
            found[parent.key] = parent
            parent = parent_of.get(parent.key)
    return list(found.values())


def retirement(told: Revision, batch: int, sources: Numbers, position: int) -> Revision:
    """Makes the revision that retires a summary. A rollup's children take its place until the next one."""
    return Revision(
        id=new_id(),
        batch=batch,
        key=told.key,
        kind=told.kind,
        position=position,
        sources=sources,
        retired=True,
    )
