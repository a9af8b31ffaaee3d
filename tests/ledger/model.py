"""This model has a wallet's rules at their simplest: every gem is an item in a list."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from tests.ledger.support import DAY, HOUR, START

KINDS = ("daily", "free", "paid")
FOR_EVER = START + 50_000 * DAY


@dataclass(frozen=True, order=True)
class Gem:
    kind: int
    expires: datetime
    lot: int
    grant: int


@dataclass
class ModelHold:
    amount: int
    until: datetime
    gems: list
    open: bool = True
    owed: int | None = None
    refund: tuple | None = None


@dataclass
class Model:
    """Each action returns the code of its refusal, or None."""

    now: datetime
    gems: list = field(default_factory=list)
    holds: dict = field(default_factory=dict)
    cancelled: set = field(default_factory=set)
    revoked: set = field(default_factory=set)
    lots: int = 0

    def view(self):
        self._tidy()
        held = sum(len(hold.gems) for hold in self.holds.values() if hold.open)
        return *(sum(gem.kind == kind for gem in self.gems) for kind in range(3)), held

    def grant(self, name, kind, amount, lasts):
        self.lots += 1
        self.gems += [
            Gem(KINDS.index(kind), self.now + lasts if lasts else FOR_EVER, self.lots, name)
        ] * amount

    def revoke(self, name):
        self.revoked.add(name)

    def take(self, amount, kind):
        self._tidy()
        gems = [gem for gem in self.gems if kind in (None, KINDS[gem.kind])]
        if len(gems) < amount:
            return "too_few_gems"
        for gem in gems[:amount]:
            self.gems.remove(gem)
        return None

    def hold(self, name, amount):
        self._tidy()
        if name in self.cancelled:
            return "hold_released"
        if name in self.holds:
            return None if self.holds[name].amount == amount else "hold_differs"
        if amount > len(self.gems):
            return "too_few_gems"
        self.holds[name], self.gems = (
            ModelHold(amount, self.now + HOUR, self.gems[:amount]),
            self.gems[amount:],
        )
        return None

    def spend(self, name, amount=None):
        self._tidy()
        if not (hold := self.holds.get(name)):
            return "not_found"
        if hold.owed is None:
            hold.owed = hold.amount if amount is None else min(amount, hold.amount)
            line = hold.gems + self.gems
            hold.gems, self.gems, hold.open = line[: hold.owed], line[hold.owed :], False
        return None

    def release(self, name):
        if name not in self.holds:
            self.cancelled.add(name)
        elif (hold := self.holds[name]).open:
            self.gems, hold.gems, hold.open = self.gems + hold.gems, [], False

    def refund(self, name, amount=None):
        self._tidy()
        if not (hold := self.holds.get(name)):
            return "not_found"
        if hold.refund:
            return None if hold.refund == (amount,) else "key_reused"
        if hold.open or not hold.gems:
            return "nothing_spent"
        if (amount or 0) > len(hold.gems):
            return "invalid"
        hold.refund, fresh = (amount,), {}
        for gem in hold.gems[::-1][:amount]:
            if gem.expires <= self.now:
                self.lots += 1
                gem = fresh.setdefault(gem, replace(gem, expires=self.now + 3 * DAY, lot=self.lots))
            self.gems.append(gem)
        return None

    def _tidy(self):
        for name, hold in self.holds.items():
            if hold.until <= self.now:
                self.release(name)
        self.gems = sorted(
            gem for gem in self.gems if gem.expires > self.now and gem.grant not in self.revoked
        )
