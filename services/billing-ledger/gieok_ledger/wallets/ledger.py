"""All that can happen to a wallet: for each, the rule that decides it and what that rule needs loaded."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from uuid import UUID

from gieok_contracts.events import GemRelease, GemSpend, UserErased
from gieok_contracts.gems import (
    Balance,
    Entry,
    Hold,
    HoldRequest,
    HoldStatus,
    NewAdjustment,
    NewGrant,
    NewHold,
    NewRefund,
    NewRevocation,
)
from gieok_ledger.reports import repository as reports
from gieok_ledger.rules import grants, holds
from gieok_ledger.rules.deadlines import require_in_time
from gieok_ledger.rules.receipts import digest, once, payment_key
from gieok_ledger.rules.terms import Terms
from gieok_ledger.rules.wallet import Reservation, Wallet
from gieok_ledger.wallets import repository
from gieok_ledger.wallets.repository import Needs
from gieok_ledger.wallets.teller import Teller
from gieok_runtime import repository as shared_tables
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import AccountErased, NotFound

WALLETS_IN_A_SWEEP = 200


class Ledger:
    """`key` is always the caller's Idempotency-Key. Past its `deadline`, an order changes nothing."""

    def __init__(self, database: Database, teller: Teller, terms: Terms) -> None:
        self._database, self._teller, self._terms = database, teller, terms

    async def balance(self, user_id: UUID) -> Balance:
        """With today's grant in it, so that it is what the next hold will find."""
        seen = await self._glance(user_id)
        if seen is None or seen.overdue or self._terms.owes_daily(seen.daily_granted_on, seen.now):
            await self._teller.apply(user_id, lambda wallet: grants.grant_daily(wallet, self._terms))
            seen = await self._glance(user_id)
        assert seen, "the teller creates the wallet"
        return seen.balance

    async def hold(self, request: HoldRequest) -> Hold:
        def rule(wallet: Wallet) -> int:
            grants.grant_daily(wallet, self._terms)
            return holds.hold(
                wallet, self._terms, request.id, request.reason, request.quantity, request.max_price
            )

        needs = Needs(holds=[request.id], reasons=[request.reason])
        return Hold(id=request.id, amount=await self._teller.apply(request.user_id, rule, needs))

    async def spend(self, event: GemSpend) -> None:
        """A spend whose hold is unknown fails, and so comes again later and in the end is a dead letter."""

        def rule(wallet: Wallet) -> None:
            if event.hold_id in wallet.holds or not wallet.erased:
                holds.spend(wallet, event.hold_id, event.quantity)

        await self._teller.apply(event.user_id, rule, Needs(holds=[event.hold_id]))

    async def release(self, event: GemRelease) -> None:
        needs = Needs(holds=[event.hold_id])
        await self._teller.apply(event.user_id, lambda wallet: holds.release(wallet, event.hold_id), needs)

    async def erase(self, event: UserErased) -> None:
        async with self._database.connection() as db:
            await shared_tables.mark_erased(db, event.user_id)
        # Whoever has the lock before this has committed by the end of it, and whoever is after sees the mark.
        await self._teller.apply(event.user_id, grants.forfeit)
        async with self._database.transaction() as db:
            references = await repository.grant_references(db, event.user_id)
            await repository.erase_receipts(db, event.user_id, keep=list(map(payment_key, references)))
            await shared_tables.delete_rows_of(db, event.user_id, keep=repository.KEPT_AFTER_ERASURE)

    async def sweep(self) -> bool:
        """Writes the expiries of wallets that nobody is using. The teller does that before any rule."""
        async with self._database.connection() as db:
            due = await repository.wallets_due(db, WALLETS_IN_A_SWEEP)
        await asyncio.gather(*(self._teller.apply(user_id, lambda _wallet: None) for user_id in due))
        return bool(due)

    async def grant(
        self, user_id: UUID, order: NewGrant, key: str | None, deadline: datetime | None = None
    ) -> Entry:
        keys = _keys(user_id, "grant", key, order.reference)
        if order.kind == "paid" and order.reference:
            keys.append(payment_key(order.reference))
        return await self._once(
            user_id, Needs(keys=keys), order, lambda w: grants.grant(w, self._terms, order), deadline
        )

    async def adjust(
        self, user_id: UUID, order: NewAdjustment, key: str | None, deadline: datetime | None = None
    ) -> Entry:
        needs = Needs(keys=_keys(user_id, "adjustment", key, order.reference))
        return await self._once(
            user_id, needs, order, lambda w: grants.adjust(w, self._terms, order), deadline
        )

    async def revoke(
        self, user_id: UUID, order: NewRevocation, key: str | None, deadline: datetime | None = None
    ) -> Entry:
        """A chargeback can come after an erasure. It then finds nothing left, and is still recorded."""
        grant_id = order.grant_id or await self._grant_with(user_id, str(order.reference))
        needs = Needs(grants=[grant_id], keys=_keys(user_id, "revocation", key, grant_id))
        return await self._once(
            user_id,
            needs,
            grant_id,
            lambda w: grants.revoke(w, grant_id, order),
            deadline,
            even_if_erased=True,
        )

    async def refund(
        self,
        user_id: UUID,
        hold_id: UUID,
        order: NewRefund,
        key: str | None,
        deadline: datetime | None = None,
    ) -> Entry:
        needs = Needs(holds=[hold_id], keys=_keys(user_id, "refund", key, hold_id))
        return await self._once(
            user_id,
            needs,
            (hold_id, order.amount),
            lambda w: holds.refund(w, self._terms, hold_id, order),
            deadline,
        )

    async def hold_for_operator(
        self, user_id: UUID, order: NewHold, key: str | None, deadline: datetime | None = None
    ) -> HoldStatus:
        """It is stored even if free, so that the operator's code is the same at any price."""

        def rule(wallet: Wallet) -> Entry:
            grants.grant_daily(wallet, self._terms)
            return holds.place(wallet, self._terms, new_id(), order, by_operator=True)

        needs = Needs(reasons=[order.reason], keys=_keys(user_id, "hold", key, order.reference))
        entry = await self._once(user_id, needs, order, rule, deadline)
        assert entry.hold_id, "the entry is a hold's"
        return await self.on_hold(user_id, entry.hold_id, holds.find)

    async def on_hold(
        self,
        user_id: UUID,
        hold_id: UUID,
        rule: Callable[[Wallet, UUID], Reservation],
        deadline: datetime | None = None,
    ) -> HoldStatus:
        def status(wallet: Wallet) -> HoldStatus:
            require_in_time(wallet.now, deadline)
            return HoldStatus.model_validate(rule(wallet, hold_id), from_attributes=True)

        return await self._teller.apply(user_id, status, Needs(holds=[hold_id]))

    async def _once(
        self,
        user_id: UUID,
        needs: Needs,
        contents: object,
        rule: Callable[[Wallet], Entry],
        deadline: datetime | None,
        *,
        even_if_erased: bool = False,
    ) -> Entry:
        digested = digest(user_id, contents)

        def first_time(wallet: Wallet) -> Entry:
            require_in_time(wallet.now, deadline)
            return rule(wallet)

        def carry_out(wallet: Wallet) -> Entry:
            if not even_if_erased:
                wallet.require_account()
            return once(wallet, needs.keys, digested, first_time)

        return await self._teller.apply(user_id, carry_out, needs)

    async def _glance(self, user_id: UUID) -> reports.Glance | None:
        async with self._database.connection() as db:
            return await reports.glance(db, user_id)

    async def _grant_with(self, user_id: UUID, reference: str) -> UUID:
        keys = [*_keys(user_id, "grant", None, reference), payment_key(reference)]
        async with self._database.connection() as db:
            if grant_id := await repository.grant_under(db, user_id, keys):
                return grant_id
            if await shared_tables.is_erased(db, user_id):
                raise AccountErased
        raise NotFound("grant")


def _keys(user_id: UUID, action: str, key: str | None, reference: str | UUID | None) -> list[str]:
    named = {"key": key, "reference": reference}
    return [digest(user_id, action, name, value) for name, value in named.items() if value]
