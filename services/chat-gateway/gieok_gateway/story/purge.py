"""Physically removing what no timeline holds any more."""

from uuid import UUID

from gieok_contracts.events import MessagesPurged
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_gateway.story import timelines_repository as repository
from gieok_runtime.database import Connection
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.events.repository import scrub_events


async def purge(
    db: Connection, outbox: Outbox, user_id: UUID, story_id: UUID, left: Numbers, revised: Numbers = NOTHING
) -> None:
    """Under the story's lock, after numbers have `left` a timeline or their window was `revised`."""
    left |= await repository.withdraw_orphaned_edits(db, user_id, story_id, left | revised)
    if left and (purged := left - await repository.live_anywhere(db, user_id, story_id)):
        await repository.delete_derived(db, user_id, story_id, purged)
        await scrub_events(db, user_id, story_id, purged)
        await outbox.add(db, MessagesPurged(user_id=user_id, story_id=story_id, numbers=purged))
