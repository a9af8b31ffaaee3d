"""Turns a user's changes into revisions."""

from gieok_contracts.blocks import resolve
from gieok_contracts.events import MemoryEdited, MemoryRevised
from gieok_contracts.memory import NARRATIVE, Block, Change, Revision, Statement
from gieok_contracts.numbers import Numbers
from gieok_runtime.database import Connection
from gieok_runtime.ids import new_id
from gieok_writer.revisions import repository
from gieok_writer.revisions.rollups import retirement, stale_rollups
from gieok_writer.revisions.view import TimelineView

ADDED_IMPORTANCE = 8
"""A block that the user added should outrank most of what a model extracted."""


async def batches_for(db: Connection, request: MemoryEdited, done: Numbers) -> list[MemoryRevised]:
    """Makes a batch for each change that is not `done`. It also retires the summaries that it makes stale."""
    user_id, story_id = request.user_id, request.story_id
    view = TimelineView(user_id, story_id, request.timeline.live - request.unsettled)
    changes = {number: change for number, change in request.changes.items() if number not in done}
    keys = [change.key for change in changes.values() if change.key]
    blocks = {each.key: each for each in await repository.blocks(db, view, keys)}
    touches_story = any(change.kind in NARRATIVE or change.hides for change in changes.values())
    rollups = await repository.rollups(db, view) if touches_story else []
    wanted = [each for change in changes.values() for each in change.hides]
    details = {each.id: each for each in await repository.with_ids(db, view, wanted)}
    batches = []
    for number, change in changes.items():
        block, own = blocks.get(change.key or ""), Numbers.of([number])
        hidden = [details[each] for each in change.hides if each in details]
        changed = [detail for each in hidden for detail in resolve([each], view.live)]
        if block and (change.retire or (change.text and not change.keeps_text)):
            changed.append(block)
        earlier = await repository.of_batches(db, view, change.replaces)
        made = [
            _revision_for(number, request.position, change, block),
            *(retirement(each, number, own | each.sources, each.position) for each in hidden),
            *(
                retirement(each.revision, number, own, request.position + 1)
                for each in stale_rollups(changed, rollups)
            ),
            *(
                retirement(each, number, own | (each.sources - change.replaces), each.position)
                for each in earlier
                if not each.by_hand
            ),
        ]
        batches.append(
            MemoryRevised(
                user_id=user_id, story_id=story_id, batch=number, edition=0, sources=own, revisions=made
            )
        )
    return batches


def _revision_for(number: int, position: int, change: Change, block: Block | None) -> Revision:
    fields = {name: getattr(change, name) for name in Statement.model_fields}
    if block and change.keeps_text:
        fields |= block.revision.model_dump(include={"matters_when", "title"})
    fields |= {
        "key": change.key or f"{change.kind}:hand-{number}",
        "importance": change.importance or (None if block else ADDED_IMPORTANCE),
        "status": change.status or ("pending" if change.kind == "promise" and not block else None),
        "turns": block.revision.turns if block else change.turns,
        "affinity_level": block.revision.affinity_level if block else change.affinity_level,
    }
    return Revision(
        id=new_id(),
        batch=number,
        position=change.position or position,
        sources=Numbers.of([number]) | change.about,
        retired=change.retire,
        by_hand=True,
        pinned=bool(block and block.pinned) if change.pinned is None else change.pinned,
        **fields,
    )
