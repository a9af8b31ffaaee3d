"""Turns a user's changes into revisions."""

from gieok_contracts.anchors import anchoring, edited_windows
from gieok_contracts.edits import Edited
from gieok_contracts.events import MemoryEdited, MemoryRevised
from gieok_contracts.memory import NARRATIVE, Block, Change, Revision
from gieok_contracts.numbers import Numbers
from gieok_runtime.database import Connection
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.ids import new_id
from gieok_writer.jobs import repository as jobs
from gieok_writer.revisions import repository
from gieok_writer.revisions.repository import View
from gieok_writer.summaries import compression

ADDED_IMPORTANCE = 8
"""What a user took the trouble to write down should not lose to most of what a model noticed."""


async def apply(db: Connection, outbox: Outbox, request: MemoryEdited) -> Edited:
    user_id, story_id = request.user_id, request.story_id
    story = await repository.lock_story(db, user_id, story_id)
    await jobs.note_edit(db, request)
    view = View(user_id, story_id, request.timeline.live)
    keys = [change.key for change in request.changes.values() if change.key]
    blocks = {each.key: each for each in await repository.blocks(db, view, keys)}
    above = (
        await repository.retellings(db, view)
        if any(each.kind in NARRATIVE for each in blocks.values())
        else []
    )
    revisions, batches = [], []
    for number, change in request.changes.items():
        if number in story.done:  # The event has come twice.
            continue
        block, own = blocks.get(change.key or ""), Numbers.of([number])
        revisions.append(revise(number, request.position, change, block))
        stale = compression.retelling([block], above) if block and (change.text or change.retire) else []
        above = [each for each in above if each not in stale]
        made = [
            revisions[-1],
            *(compression.retirement(each, number, own, request.position + 1) for each in stale),
        ]
        batches.append(
            MemoryRevised(
                user_id=user_id, story_id=story_id, batch=number, edition=0, sources=own, revisions=made
            )
        )
    kept = [rest for batch in batches if (rest := batch.without(story.purged))]
    for batch in kept:
        await repository.store(db, batch)
    await jobs.drop_redos(db, user_id, story_id, edited_windows(revisions))
    await outbox.add(db, *kept)
    return Edited(batches=kept)


def revise(number: int, position: int, change: Change, block: Block | None) -> Revision:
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
