"""Deletes for good what no timeline holds any more."""

from uuid import UUID

from gieok_contracts.events import MessagesPurged
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.story import claims_repository as claims
from gieok_gateway.story import timelines_repository as repository
from gieok_runtime.database import Connection
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.events.repository import scrub_events


async def purge(db: Connection, outbox: Outbox, user_id: UUID, story_id: UUID, left: Numbers) -> None:
    """Call it under the story's lock, after numbers have `left` a timeline."""
    left |= await _withdraw_spent_edits(db, user_id, story_id, left)
    if purged := left - await repository.live_anywhere(db, user_id, story_id):
        await repository.delete_derived(db, user_id, story_id, purged)
        await scrub_events(db, user_id, story_id, purged)
        await outbox.add(db, MessagesPurged(user_id=user_id, story_id=story_id, numbers=purged))


async def _withdraw_spent_edits(db: Connection, user_id: UUID, story_id: UUID, left: Numbers) -> Numbers:
    """A deletion, or an unpinned copy of the model's text, goes once all the messages of its block have."""
    withdrawn = NOTHING
    found = await claims.over(db, user_id, story_id, left)
    if edits := [each for each in found if each.deletes or each.lapses]:
        for timeline_id, live in (await repository.live_sets(db, user_id, story_id)).items():
            if spent := live & Numbers.of(each.number for each in edits if not each.origin & live):
                await repository.withdraw_from(db, user_id, timeline_id, spent)
                withdrawn |= spent
    return withdrawn
