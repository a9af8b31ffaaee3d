"""`Ledger` has a method for each operation on a wallet, which names its rule and the rows to load."""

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
from gieok_ledger.rules import grants, holds
from gieok_ledger.rules.deadlines import require_in_time
from gieok_ledger.rules.policy import Policy
from gieok_ledger.rules.receipts import apply_once, digest, payment_key
from gieok_ledger.rules.wallet import HoldRecord, Wallet
from gieok_ledger.wallets import balance_repository, repository
from gieok_ledger.wallets.batcher import Batcher
from gieok_ledger.wallets.repository import RowsToLoad
from gieok_runtime import repository as shared_tables
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import AccountErased, NotFound

WALLETS_IN_A_SWEEP = 200


class Ledger:
    """`key` is always the caller's Idempotency-Key. Past its `deadline`, an order changes nothing."""

    def __init__(self, database: Database, batcher: Batcher, policy: Policy) -> None:
        self._database, self._batcher, self._policy = database, batcher, policy

    async def balance(self, user_id: UUID) -> Balance:
        """Return the balance with today's grant in it, which is what the next hold will find."""
        snapshot = await self._snapshot(user_id)
        if (
            snapshot is None
            or snapshot.overdue
            or self._policy.owes_daily(snapshot.daily_granted_on, snapshot.now)
        ):
            await self._batcher.apply(user_id, lambda wallet: grants.grant_daily(wallet, self._policy))
            snapshot = await self._snapshot(user_id)
        assert snapshot, "the batcher creates the wallet"
        return snapshot.balance

    async def hold(self, request: HoldRequest) -> Hold:
        def rule(wallet: Wallet) -> int:
            grants.grant_daily(wallet, self._policy)
            return holds.hold(
                wallet, self._policy, request.id, request.reason, request.quantity, request.max_price
            )

        needs = RowsToLoad(holds=[request.id], reasons=[request.reason])
        return Hold(id=request.id, amount=await self._batcher.apply(request.user_id, rule, needs))

    async def spend(self, event: GemSpend) -> None:
        """A spend with an unknown hold fails. It is then retried, and in the end becomes a dead letter."""

        def rule(wallet: Wallet) -> None:
            if event.hold_id in wallet.holds or not wallet.erased:
                holds.spend(wallet, event.hold_id, event.quantity, event.at_most)

        await self._batcher.apply(event.user_id, rule, RowsToLoad(holds=[event.hold_id]))

    async def release(self, event: GemRelease) -> None:
        needs = RowsToLoad(holds=[event.hold_id])
        await self._batcher.apply(event.user_id, lambda wallet: holds.release(wallet, event.hold_id), needs)

    async def erase(self, event: UserErased) -> None:
        async with self._database.connection() as db:
            await shared_tables.mark_erased(db, event.user_id)
        # This waits for any earlier holder of the lock to commit. Every later one sees the mark.
        await self._batcher.apply(event.user_id, grants.forfeit)
        async with self._database.transaction() as db:
            references = await repository.grant_references(db, event.user_id)
            await repository.erase_receipts(db, event.user_id, keep=list(map(payment_key, references)))
            await shared_tables.delete_rows_of(db, event.user_id, keep=repository.KEPT_AFTER_ERASURE)

    async def sweep(self) -> bool:
        """Write the expiries of idle wallets. The batcher writes them before any rule, even an empty one."""
        async with self._database.connection() as db:
            due = await repository.wallets_due(db, WALLETS_IN_A_SWEEP)
        await asyncio.gather(*(self._batcher.apply(user_id, lambda _wallet: None) for user_id in due))
        return bool(due)

    async def grant(
        self, user_id: UUID, order: NewGrant, key: str | None, deadline: datetime | None = None
    ) -> Entry:
        keys = _keys(user_id, "grant", key, order.reference)
        if order.kind == "paid" and order.reference:
            keys.append(payment_key(order.reference))
        return await self._apply_once(
            user_id, RowsToLoad(keys=keys), order, lambda w: grants.grant(w, self._policy, order), deadline
        )

    async def adjust(
        self, user_id: UUID, order: NewAdjustment, key: str | None, deadline: datetime | None = None
    ) -> Entry:
        needs = RowsToLoad(keys=_keys(user_id, "adjustment", key, order.reference))
        return await self._apply_once(
            user_id, needs, order, lambda w: grants.adjust(w, self._policy, order), deadline
        )

    async def revoke(
        self, user_id: UUID, order: NewRevocation, key: str | None, deadline: datetime | None = None
    ) -> Entry:
        """A chargeback can come after an erasure. It then finds nothing left, and is still recorded."""
        grant_id = order.grant_id or await self._grant_by_reference(user_id, str(order.reference))
        needs = RowsToLoad(grants=[grant_id], keys=_keys(user_id, "revocation", key, grant_id))
        return await self._apply_once(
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
        needs = RowsToLoad(holds=[hold_id], keys=_keys(user_id, "refund", key, hold_id))
        return await self._apply_once(
            user_id,
            needs,
            (hold_id, order.amount),
            lambda w: holds.refund(w, self._policy, hold_id, order),
            deadline,
        )

    async def hold_for_operator(
        self, user_id: UUID, order: NewHold, key: str | None, deadline: datetime | None = None
    ) -> HoldStatus:
        """The hold is stored even if it is free, so that the operator's code is the same at any price."""

        def rule(wallet: Wallet) -> Entry:
            grants.grant_daily(wallet, self._policy)
            return holds.place(wallet, self._policy, new_id(), order, by_operator=True)

        needs = RowsToLoad(reasons=[order.reason], keys=_keys(user_id, "hold", key, order.reference))
        entry = await self._apply_once(user_id, needs, order, rule, deadline)
        assert entry.hold_id, "the entry is a hold's"
        return await self.apply_to_hold(user_id, entry.hold_id, holds.find)

    async def apply_to_hold(
        self,
        user_id: UUID,
        hold_id: UUID,
        rule: Callable[[Wallet, UUID], HoldRecord],
        deadline: datetime | None = None,
    ) -> HoldStatus:
        def status(wallet: Wallet) -> HoldStatus:
            require_in_time(wallet.now, deadline)
            return HoldStatus.model_validate(rule(wallet, hold_id), from_attributes=True)

        return await self._batcher.apply(user_id, status, RowsToLoad(holds=[hold_id]))

    async def _apply_once(
        self,
        user_id: UUID,
        needs: RowsToLoad,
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
            return apply_once(wallet, needs.keys, digested, first_time)

        return await self._batcher.apply(user_id, carry_out, needs)

    async def _snapshot(self, user_id: UUID) -> balance_repository.BalanceSnapshot | None:
        async with self._database.connection() as db:
            return await balance_repository.snapshot(db, user_id)

    async def _grant_by_reference(self, user_id: UUID, reference: str) -> UUID:
        keys = [*_keys(user_id, "grant", None, reference), payment_key(reference)]
        async with self._database.connection() as db:
            if grant_id := await repository.grant_for_keys(db, user_id, keys):
                return grant_id
            if await shared_tables.is_erased(db, user_id):
                raise AccountErased
        raise NotFound("grant")


def _keys(user_id: UUID, action: str, key: str | None, reference: str | UUID | None) -> list[str]:
    named = {"key": key, "reference": reference}
    return [digest(user_id, action, name, value) for name, value in named.items() if value]
