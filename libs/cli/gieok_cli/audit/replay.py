"""A replay rebuilds a wallet from its entries, checks their rules and compares it with the rows."""

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from math import inf
from typing import Any

Row = Mapping[str, Any]

SPENDING_ORDER = ("daily", "free", "paid")


class InvalidEntry(Exception):
    """An entry is impossible, so nothing after it can be worked out."""


@dataclass
class _Lot:
    kind: str
    expires_at: float
    remaining: int = 0

    @property
    def rank(self) -> tuple[int, float]:
        return SPENDING_ORDER.index(self.kind), self.expires_at


@dataclass(slots=True)
class _Hold:
    amount: int
    lots: Counter[str]
    """These gems are reserved while the hold is open, and taken once it is spent."""
    by_operator: bool
    open: bool = True
    charged: bool = False
    spent: int = 0
    written_off: int = 0
    refunded: int = 0
    unused: Counter[str] | None = None
    """A partial spend left these gems, which the next entry must release."""


@dataclass
class Replay:
    entries: int = 0
    balance: int = 0
    held: int = 0
    totals: Counter[str] = field(default_factory=Counter)
    lots: dict[str, _Lot] = field(default_factory=dict)
    holds: dict[str, _Hold] = field(default_factory=dict)
    revoked_grants: set[str] = field(default_factory=set)
    _queue: list[tuple[tuple[int, float], str]] = field(default_factory=list)

    def apply(self, entry: Row) -> None:
        self.entries += 1
        _require(entry["number"] == self.entries, f"entry {self.entries} is missing before it")
        before = self.balance
        try:
            gems = Counter({portion["lot_id"]: portion["amount"] for portion in entry["lots"]})
            _require(all(amount > 0 for amount in gems.values()), "it draws nothing or less from a lot")
            if entry["type"] != "write_off":
                _require(
                    gems.total() == entry["amount"], f"its lots add up to {gems.total()}, not to its amount"
                )
            getattr(self, f"_{entry['type']}")(entry, gems)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise InvalidEntry("it is malformed, or names a lot or a hold that no entry made") from error
        self.totals[entry["type"]] += entry["amount"]
        replayed = {"change": self.balance - before, "balance_after": self.balance, "held_after": self.held}
        for difference in _compare(entry, replayed):
            raise InvalidEntry(difference)

    def differences(self, wallet: Row | None, lots: list[Row], holds: list[Row]) -> Iterator[str]:
        if wallet is None:
            yield "the wallet's row is missing"
            return
        by_kind = {
            kind: sum(lot.remaining for lot in self.lots.values() if lot.kind == kind)
            for kind in SPENDING_ORDER
        }
        yield from _compare(wallet, {**by_kind, "held": self.held, "last_entry": self.entries})
        inflow = self.totals["grant"] + self.totals["refund"]
        outflow = sum(wallet[name] for name in (*SPENDING_ORDER, "held"))
        outflow += self.totals["spend"] + self.totals["expire"] + self.totals["revoke"]
        if inflow != outflow:
            yield (
                f"granted + refunded is {inflow}, "
                f"but available + held + spent + expired + revoked is {outflow}"
            )
        yield from _compare_all(
            "lot",
            {row["id"]: {**row, "expires_at": _seconds(row["expires_at"])} for row in lots},
            {lot_id: vars(lot) for lot_id, lot in self.lots.items()},
        )
        for row in lots:
            revoked = row["grant_id"] in self.revoked_grants
            wrong = _compare(row, {"revoked": True, "remaining": 0} if revoked else {"revoked": False})
            yield from (f"lot {row['id']}: {difference}" for difference in wrong)
        yield from _compare_all(
            "hold",
            {row["id"]: _stored_hold(row) for row in holds if row["state"] != "cancelled"},
            {hold_id: _replayed_hold(hold) for hold_id, hold in self.holds.items()},
        )

    def _grant(self, entry: Row, gems: Counter[str]) -> None:
        _require(not any(lot_id in self.lots for lot_id in gems), "its lot was granted before")
        self._open_lots(entry)
        self._add(gems)

    def _hold(self, entry: Row, gems: Counter[str]) -> None:
        _require(entry["hold_id"] not in self.holds, "its hold was placed before")
        self._draw(entry, gems)
        self.holds[entry["hold_id"]] = _Hold(entry["amount"], gems, entry["by_operator"])
        self.held += entry["amount"]

    def _spend(self, entry: Row, gems: Counter[str]) -> None:
        hold = self.holds[entry["hold_id"]]
        _require(not hold.charged, "its hold was spent before")
        _require(entry["by_operator"] == hold.by_operator, "its hold was placed by someone else")
        _require(entry["amount"] <= hold.amount, "it spends more than was held")
        if hold.open:
            _require(gems <= hold.lots, "it spends gems that its hold did not reserve")
            hold.unused = hold.lots - gems or None
            self.held -= entry["amount"]
        else:
            self._draw(entry, gems)
        hold.open, hold.charged, hold.spent, hold.lots = False, True, entry["amount"], gems

    def _release(self, entry: Row, gems: Counter[str]) -> None:
        hold = self.holds[entry["hold_id"]]
        _require(gems == (hold.lots if hold.open else hold.unused), "it is not what its hold still reserved")
        if hold.open:
            hold.lots = Counter()
        hold.open, hold.unused = False, None
        self.held -= entry["amount"]
        self._add(gems)

    def _write_off(self, entry: Row, _gems: Counter[str]) -> None:
        hold = self.holds[entry["hold_id"]]
        hold.written_off += entry["amount"]
        _require(hold.charged and not self.balance, "it does not follow a spend that emptied the wallet")
        _require(hold.spent + hold.written_off <= hold.amount, "it writes off more than was owed")

    def _refund(self, entry: Row, gems: Counter[str]) -> None:
        hold = self.holds[entry["hold_id"]]
        _require(hold.charged and not hold.refunded, "its hold was not spent, or was refunded before")
        to_old_lots = Counter({lot_id: amount for lot_id, amount in gems.items() if lot_id in self.lots})
        _require(to_old_lots <= hold.lots, "it gives a lot more than was spent from it")
        self._open_lots(entry)
        _require(
            self._by_kind(gems) <= self._by_kind(hold.lots), "it gives back more of a kind than was spent"
        )
        hold.refunded = entry["amount"]
        self._add(gems)

    def _expire(self, entry: Row, gems: Counter[str]) -> None:
        now = entry["at"].timestamp()
        _require(all(self.lots[lot_id].expires_at <= now for lot_id in gems), "its lot had not expired")
        self._revoke(entry, gems)

    def _revoke(self, entry: Row, gems: Counter[str]) -> None:
        if entry["by_operator"] and entry["grant_id"]:
            self.revoked_grants.add(entry["grant_id"])
        for lot_id, amount in gems.items():
            self._remove(lot_id, amount)

    def _draw(self, entry: Row, gems: Counter[str]) -> None:
        for lot_id, amount in gems.items():
            lot = self.lots[lot_id]
            while self._queue and not self.lots[self._queue[0][1]].remaining:
                heapq.heappop(self._queue)
            self._remove(lot_id, amount)
            _require(lot.expires_at > entry["at"].timestamp(), f"lot {lot_id} had expired")
            _require(lot.rank == self._queue[0][0], f"lot {lot_id} was not next in the order of spending")

    def _open_lots(self, entry: Row) -> None:
        for portion in entry["lots"]:
            self.lots.setdefault(portion["lot_id"], _Lot(portion["kind"], _seconds(portion["expires_at"])))

    def _add(self, gems: Counter[str]) -> None:
        for lot_id, amount in gems.items():
            lot = self.lots[lot_id]
            if not lot.remaining:
                heapq.heappush(self._queue, (lot.rank, lot_id))
            lot.remaining += amount
            self.balance += amount

    def _remove(self, lot_id: str, amount: int) -> None:
        _require(amount <= self.lots[lot_id].remaining, f"it takes more than lot {lot_id} had")
        self.lots[lot_id].remaining -= amount
        self.balance -= amount

    def _by_kind(self, gems: Counter[str]) -> Counter[str]:
        kinds: Counter[str] = Counter()
        for lot_id, amount in gems.items():
            kinds[self.lots[lot_id].kind] += amount
        return kinds


def _stored_hold(row: Row) -> Row:
    return {
        **row,
        "amount": row["price"] * row["quantity"],
        "open": row["state"] == "open",
        "charged": row["state"] == "spent",
        "lots": {portion.get("lot_id"): portion.get("amount") for portion in row["lots"]},
        "unreleased": 0,
    }


def _replayed_hold(hold: _Hold) -> Row:
    names = ("amount", "by_operator", "open", "charged", "spent", "written_off", "refunded")
    unreleased = hold.unused.total() if hold.unused else 0
    return {
        **{name: getattr(hold, name) for name in names},
        "lots": dict(hold.lots),
        "unreleased": unreleased,
    }


def _compare_all(thing: str, stored: Mapping[str, Row], replayed: Mapping[str, Row]) -> Iterator[str]:
    for key in sorted(stored.keys() - replayed.keys()):
        yield f"{thing} {key} is stored, but no entry made it"
    for key, values in replayed.items():
        if key not in stored:
            yield f"{thing} {key} is in the entries, but is not stored"
        else:
            yield from (f"{thing} {key}: {difference}" for difference in _compare(stored[key], values))


def _compare(stored: Row, replayed: Row) -> Iterator[str]:
    for name, value in replayed.items():
        if stored[name] != value:
            yield f"{name} is {stored[name]}, but the entries make it {value}"


def _seconds(moment: str | None) -> float:
    return datetime.fromisoformat(moment).timestamp() if moment else inf


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise InvalidEntry(otherwise)
