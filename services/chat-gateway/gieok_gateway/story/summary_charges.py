"""Charges a summary that a paid model wrote."""

from gieok_contracts.events import SummaryBilled
from gieok_contracts.gems import Hold
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.story import timelines_repository as timelines
from gieok_runtime.database import Database

PAID_REPAIRS = 3
"""A window that was paid for is repaired this often by the paid model, and then by the free one."""


async def settle_summary(database: Database, billing: Billing, bill: SummaryBilled) -> None:
    """A window that has left the story is not charged. If the ledger hears both, it keeps the spend."""
    async with database.transaction() as db:
        await timelines.lock(db, bill.user_id, bill.story_id)
        if await timelines.mark_paid(db, bill.user_id, bill.story_id, bill.window, PAID_REPAIRS):
            hold = Hold(id=bill.hold_id, amount=bill.amount)
            await billing.spend(db, bill.user_id, hold, bill.reason, bill.quantity)
        else:
            await billing.release(db, bill.user_id, bill.hold_id)
