"""The audit checks each wallet against its entries, and each charge against what was delivered."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from uuid import UUID

from gieok_cli.audit import repository
from gieok_cli.audit.replay import InvalidEntry, Replay, Row
from gieok_cli.audit.repository import Connection

RECHECK_SECONDS = 0.5


@dataclass
class Findings:
    differences: list[str] = field(default_factory=list)
    wallets: int = 0
    entries: int = 0
    deliveries: int = 0
    in_outbox: int = 0
    """This counts the mismatches that an event still in an outbox will settle."""
    gems: Counter[str] = field(default_factory=Counter)
    """These are the totals of all wallets, by type of entry and for `available` and `held`."""

    def add_difference(self, user_id: UUID, difference: str) -> None:
        self.differences.append(f"wallet {user_id}: {difference}")


async def audit(url: str, wait_seconds: float) -> Findings:
    """Read one snapshot and lock nothing, so that the stack can go on working."""
    findings = Findings()
    db = await repository.connect(url)
    try:
        async with db.transaction(isolation="repeatable_read"):
            if not await repository.is_append_only(db):
                findings.differences.append("the trigger that keeps the entries append-only is off")
            async for stored in repository.wallets(db):
                _check_wallet(findings, stored, await repository.entries(db, stored["user_id"]))
            for row in await repository.payments_without_receipt(db):
                findings.add_difference(
                    row["user_id"], f"entry {row['number']} (grant): {_payment_fault(row)}"
                )
            findings.deliveries = await repository.count_deliveries(db)
            unmatched = await repository.unmatched(db)
        for row in await _wait_for_settlement(db, unmatched, wait_seconds):
            if _in_outbox(row):
                findings.in_outbox += 1
            else:
                findings.add_difference(row["user_id"], f"hold {row['hold_id']}: {_mismatch(row)}")
    finally:
        await db.close()
    return findings


def _check_wallet(findings: Findings, stored: Row, entries: list[Row]) -> None:
    findings.wallets += 1
    findings.entries += len(entries)
    replay = Replay()
    for entry in entries:
        try:
            replay.apply(entry)
        except InvalidEntry as error:
            findings.add_difference(stored["user_id"], f"entry {entry['number']} ({entry['type']}): {error}")
            return
    for difference in replay.differences(stored["wallet"], stored["lots"], stored["holds"]):
        findings.add_difference(stored["user_id"], difference)
    findings.gems.update(replay.totals, available=replay.balance, held=replay.held)


def _payment_fault(row: Row) -> str:
    if row["other_user"] is None:
        return "its payment has no receipt, so it could be credited again"
    return f"its payment was also credited to wallet {row['other_user']}, in entry {row['other_number']}"


async def _wait_for_settlement(db: Connection, unmatched: list[Row], wait_seconds: float) -> list[Row]:
    """Return the mismatches that last. An event may be in the broker, so wait while any settle."""
    deadline = time.monotonic() + wait_seconds
    while (suspects := [row for row in unmatched if _may_be_in_broker(row)]) and time.monotonic() < deadline:
        await asyncio.sleep(RECHECK_SECONDS)
        users = {row["user_id"] for row in suspects}
        fresh = {_key(row): row for row in await repository.unmatched(db, list(users))}
        # Only the snapshot's own mismatches are followed, or a busy stack would never let the audit end.
        left = [
            fresh.get(_key(row), row)
            for row in unmatched
            if row["user_id"] not in users or _key(row) in fresh
        ]
        if len(left) < len(unmatched):
            deadline = time.monotonic() + wait_seconds
        unmatched = left
    return unmatched


def _key(row: Row) -> tuple[UUID, UUID]:
    return row["user_id"], row["hold_id"]


def _in_outbox(row: Row) -> bool:
    if row["spends"] is None:
        return bool(row["in_outbox"])
    return row["deliveries"] is None and row["erasure_in_outbox"]


def _may_be_in_broker(row: Row) -> bool:
    # A delivery commits before its spend is sent, so a charge without one can only be an erased user's.
    spend_may_come = row["spends"] is None and not row["dead_letter"]
    erasure_may_come = row["deliveries"] is None and not row["has_account"]
    return (spend_may_come or erasure_may_come) and not _in_outbox(row)


def _mismatch(row: Row) -> str:
    if row["deliveries"] is None:
        return f"{row['charged']} charged for {row['charged_as']}, but nothing was delivered"
    if row["spends"] is None:
        cause = "its gem-spend is a dead letter" if row["dead_letter"] else "is billing-ledger running?"
        return f"{row['delivered_as']} was delivered for {row['owed']}, but not charged ({cause})"
    return (
        f"{row['delivered_as']} was delivered {row['deliveries']}x for {row['owed']} in all,"
        f" but {row['charged_as']} was charged {row['spends']}x for {row['charged']}"
    )
