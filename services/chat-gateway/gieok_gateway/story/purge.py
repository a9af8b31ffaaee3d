"""Deletes for good what no timeline holds any more."""

from uuid import UUID

from gieok_contracts.anchors import orphans
from gieok_contracts.events import MessagesPurged
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.story import timelines_repository as repository
from gieok_runtime.database import Connection
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.events.repository import scrub_events


async def purge(
    db: Connection, outbox: Outbox, user_id: UUID, story_id: UUID, left: Numbers, revised: Numbers = NOTHING
) -> None:
    """Call it under the story's lock, after numbers have `left` a timeline or their window was `revised`."""
    left |= await _withdraw_orphaned_edits(db, user_id, story_id, left | revised)
    if left and (purged := left - await repository.live_anywhere(db, user_id, story_id)):
        await repository.delete_derived(db, user_id, story_id, purged)
        await scrub_events(db, user_id, story_id, purged)
        await outbox.add(db, MessagesPurged(user_id=user_id, story_id=story_id, numbers=purged))


async def _withdraw_orphaned_edits(db: Connection, user_id: UUID, story_id: UUID, near: Numbers) -> Numbers:
    """Takes the hand edits anchored in `near` out of each timeline that has lost their block."""
    withdrawn = NOTHING
    if edits := await repository.anchored_edits(db, user_id, story_id, near):
        anchors = Numbers.union(edit.anchor for edit in edits)
        windows = await repository.window_results(db, user_id, story_id, anchors)
        for timeline_id, live in (await repository.live_sets(db, user_id, story_id)).items():
            if numbers := orphans(edits, windows, live):
                await repository.withdraw_from(db, user_id, timeline_id, numbers)
                withdrawn |= numbers
    return withdrawn
