"""These rules give gems and take them away. A rule that refuses has changed nothing."""

from uuid import UUID

from gieok_contracts.gems import Entry, NewAdjustment, NewGrant, NewRevocation
from gieok_ledger.rules.policy import Policy
from gieok_ledger.rules.wallet import Wallet
from gieok_runtime.problems import Invalid, NotFound

MAX_WALLET = 10**15  # JavaScript counts exactly up to 9 * 10**15.


def grant(wallet: Wallet, policy: Policy, order: NewGrant) -> Entry:
    if order.expires_at and order.expires_at <= wallet.now:
        raise Invalid("expires_at: must be in the future")
    if wallet.balance + wallet.held + order.amount > MAX_WALLET:
        raise Invalid(f"amount: a wallet takes at most {MAX_WALLET:,} gems")
    return _post_grant(wallet, policy, order, by_operator=True)


def grant_daily(wallet: Wallet, policy: Policy) -> None:
    if not wallet.erased and policy.owes_daily(wallet.daily_granted_on, wallet.now):
        wallet.daily_granted_on = policy.today(wallet.now)
        gift = NewGrant(kind="daily", amount=policy.daily_gems, reason="daily_grant")
        _post_grant(wallet, policy, gift, by_operator=False)


def adjust(wallet: Wallet, policy: Policy, order: NewAdjustment) -> Entry:
    reason, reference, note = "adjustment", order.reference, order.note
    if order.amount < 0:
        portions = wallet.draw(-order.amount, order.kind)
        return wallet.post("revoke", reason, portions, by_operator=True, reference=reference, note=note)
    gift = NewGrant(
        kind=order.kind or "free", amount=order.amount, reason=reason, reference=reference, note=note
    )
    return grant(wallet, policy, gift)


def revoke(wallet: Wallet, grant_id: UUID, order: NewRevocation) -> Entry:
    """Take what is left of a grant now, and any of it that is released or refunded later."""
    lots = [lot for lot in wallet.lots.values() if lot.grant_id == grant_id]
    if not lots:
        raise NotFound("grant")
    for lot in lots:
        lot.revoked = True
        wallet.changes.lots.add(lot.id)
    portions = [lot.portion(lot.remaining) for lot in lots if lot.remaining]
    return wallet.post(
        "revoke",
        order.reason,
        portions,
        grant_id=grant_id,
        by_operator=True,
        reference=order.reference,
        note=order.note,
    )


def forfeit(wallet: Wallet) -> None:
    """Take all gems from an erased account. Open holds stay, since their spends may be on the way."""
    if wallet.balance:
        wallet.post("revoke", "account_erased", wallet.draw(wallet.balance))


def _post_grant(wallet: Wallet, policy: Policy, order: NewGrant, *, by_operator: bool) -> Entry:
    expires_at = order.expires_at or (policy.midnight_after(wallet.now) if order.kind == "daily" else None)
    lot = wallet.add_lot(order.kind, expires_at)
    portions = [lot.portion(order.amount)]
    return wallet.post(
        "grant",
        order.reason,
        portions,
        grant_id=lot.id,
        by_operator=by_operator,
        reference=order.reference,
        note=order.note,
    )
