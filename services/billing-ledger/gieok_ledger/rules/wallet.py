"""A `Wallet` is the state that was loaded under its lock. Its gems change only by posting an entry."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal
from uuid import UUID

from gieok_contracts.gems import Entry, EntryType, HoldState, Kind, Portion
from gieok_ledger.rules.lots import Lot, Rank, draw, total
from gieok_runtime.ids import new_id
from gieok_runtime.problems import AccountErased, Problem

Place = Literal["outside", "balance", "held"]

MOVES: Mapping[EntryType, tuple[Place, Place]] = {
    "grant": ("outside", "balance"),
    "hold": ("balance", "held"),
    "spend": ("held", "outside"),
    "release": ("held", "balance"),
    "expire": ("balance", "outside"),
    "refund": ("outside", "balance"),
    "revoke": ("balance", "outside"),
    "write_off": ("outside", "outside"),
}


class TooFewGems(Problem):
    status = 402

    def __init__(self, required: int, current: int) -> None:
        detail = f"Too few gems: this takes {required:,}, and the wallet has {current:,}."
        super().__init__("too_few_gems", detail, required=required, current=current)


class MoreLotsNeeded(Exception):
    """A draw reached past the lots that were loaded. Load more, and start again."""


@dataclass(slots=True)
class HoldRecord:
    """The ledger keeps this record of a hold, also after the hold is settled."""

    id: UUID
    state: HoldState
    reason: str
    quantity: int
    price: int
    by_operator: bool
    expires_at: datetime
    lots: list[Portion]
    spent: int = 0
    written_off: int = 0
    refunded: int = 0

    @property
    def amount(self) -> int:
        return self.price * self.quantity


@dataclass(frozen=True, slots=True)
class Receipt:
    contents: str | None
    """This is None for a payment to an erased account. No order counts as a repeat of that."""
    entry: Entry


@dataclass(slots=True)
class Changes:
    entries: list[Entry] = field(default_factory=list)
    lots: set[UUID] = field(default_factory=set)
    holds: set[UUID] = field(default_factory=set)
    receipts: set[str] = field(default_factory=set)


@dataclass(slots=True)
class Wallet:
    """The totals are complete. Only the lots, holds and receipts that the work needs are loaded."""

    user_id: UUID
    now: datetime
    gems: dict[Kind, int]
    prices: dict[str, int]
    held: int = 0
    last_entry: int = 0
    daily_granted_on: date | None = None
    erased: bool = False
    lots: dict[UUID, Lot] = field(default_factory=dict)
    loaded_up_to: Rank | None = None
    """Lots that rank after this may be missing. It is None if every lot with gems is loaded."""
    holds: dict[UUID, HoldRecord] = field(default_factory=dict)
    receipts: dict[str, Receipt] = field(default_factory=dict)
    changes: Changes = field(default_factory=Changes)

    @property
    def balance(self) -> int:
        return sum(self.gems.values())

    def require_account(self) -> None:
        if self.erased:
            raise AccountErased

    def draw(self, amount: int, kind: Kind | None = None) -> list[Portion]:
        """Return the gems that are next in line. They stay in the wallet until they are posted."""
        current = self.gems[kind] if kind else self.balance
        if amount > current:
            raise TooFewGems(amount, current)
        last = self.loaded_up_to
        known = (lot for lot in self.lots.values() if lot.remaining and (last is None or lot.rank <= last))
        portions = draw((lot for lot in known if kind in (None, lot.kind)), amount)
        if total(portions) < amount:
            raise MoreLotsNeeded if last else ArithmeticError("the wallet's lots fall short of its balance")
        return portions

    def add_lot(self, kind: Kind, expires_at: datetime | None, grant_id: UUID | None = None) -> Lot:
        lot_id = new_id()
        lot = self.lots[lot_id] = Lot(lot_id, grant_id or lot_id, kind, expires_at)
        return lot

    def put_hold(self, hold: HoldRecord) -> None:
        self.holds[hold.id] = hold
        self.changes.holds.add(hold.id)

    def post(
        self,
        type: EntryType,
        reason: str,
        portions: list[Portion],
        *,
        source: Place | None = None,
        amount: int | None = None,
        hold_id: UUID | None = None,
        grant_id: UUID | None = None,
        by_operator: bool = False,
        reference: str | None = None,
        note: str | None = None,
    ) -> Entry:
        usual_source, target = MOVES[type]
        source = source or usual_source
        direction = (target == "balance") - (source == "balance")
        moved = total(portions)
        if direction:
            for portion in portions:
                self.lots[portion.lot_id].remaining += direction * portion.amount
                self.gems[portion.kind] += direction * portion.amount
                self.changes.lots.add(portion.lot_id)
        self.held += ((target == "held") - (source == "held")) * moved
        self.last_entry += 1
        entry = Entry(
            number=self.last_entry,
            at=self.now,
            type=type,
            reason=reason,
            amount=moved if amount is None else amount,
            change=direction * moved,
            balance_after=self.balance,
            held_after=self.held,
            lots=portions,
            hold_id=hold_id,
            grant_id=grant_id,
            by_operator=by_operator,
            reference=None if self.erased else reference,
            note=None if self.erased else note,
        )
        self.changes.entries.append(entry)
        return entry

    def clear_lapsed(self, lots: Iterable[Lot]) -> None:
        """Empty the lots that have expired or were revoked, and every lot of an erased account."""
        for lot in lots:
            if lot.remaining and (lot.revoked or self.erased):
                reason = "account_erased" if self.erased else "revoked_grant"
                self.post("revoke", reason, [lot.portion(lot.remaining)], grant_id=lot.grant_id)
            elif lot.remaining and lot.expired(self.now):
                self.post("expire", "expiry", [lot.portion(lot.remaining)], grant_id=lot.grant_id)
