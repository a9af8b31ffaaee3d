"""Turns a user's changes into revisions."""

from gieok_contracts.anchors import anchoring
from gieok_contracts.events import MemoryEdited, MemoryRevised
from gieok_contracts.memory import NARRATIVE, Block, Change, Revision
from gieok_contracts.numbers import Numbers
from gieok_runtime.database import Connection
from gieok_runtime.ids import new_id
from gieok_writer.revisions import repository
from gieok_writer.revisions.rollups import retirement, stale_rollups
from gieok_writer.revisions.view import TimelineView

ADDED_IMPORTANCE = 8
"""A block that the user added should outrank most of what a model extracted."""


async def batches_for(db: Connection, request: MemoryEdited, done: Numbers) -> list[MemoryRevised]:
    """Makes a batch for each change that is not `done`. It also retires the rollups that it makes stale."""
    user_id, story_id = request.user_id, request.story_id
    view = TimelineView(user_id, story_id, request.timeline.live)
    keys = [change.key for change in request.changes.values() if change.key]
    blocks = {each.key: each for each in await repository.blocks(db, view, keys)}
    rollups = (
        await repository.rollups(db, view) if any(each.kind in NARRATIVE for each in blocks.values()) else []
    )
    batches = []
    for number, change in request.changes.items():
        if number in done:  # The event has come twice.
            continue
        block, own = blocks.get(change.key or ""), Numbers.of([number])
        stale = stale_rollups([block], rollups) if block and (change.text or change.retire) else []
        rollups = [each for each in rollups if each not in stale]
        made = [
            _revision_for(number, request.position, change, block),
            *(retirement(each, number, own, request.position + 1) for each in stale),
        ]
        batches.append(
            MemoryRevised(
                user_id=user_id, story_id=story_id, batch=number, edition=0, sources=own, revisions=made
            )
        )
    return batches


def _revision_for(number: int, position: int, change: Change, block: Block | None) -> Revision:
    sources, anchor, mutes = anchoring(number, change, block)
    return Revision(
        id=new_id(),
        batch=number,
        key=change.key or f"{change.kind}:hand-{number}",
        kind=change.kind,
        position=change.position or position,
        sources=sources,
        text=change.text,
        retired=change.retire,
        importance=change.importance or (None if block else ADDED_IMPORTANCE),
        status=change.status or ("pending" if change.kind == "promise" and not block else None),
        due=change.due,
        turns=block.revision.turns if block else 0,
        by_hand=True,
        pinned=bool(block and block.pinned) if change.pinned is None else change.pinned,
        anchor=anchor,
        mutes=mutes,
    )
