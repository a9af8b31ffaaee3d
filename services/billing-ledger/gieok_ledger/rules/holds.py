"""A hold is placed, then spent, released or expired, and perhaps refunded.

A rule that refuses does so before it changes anything.
"""

from functools import partial
from uuid import UUID

from gieok_contracts.gems import Entry, HoldState, NewHold, NewRefund
from gieok_ledger.rules.lots import split
from gieok_ledger.rules.policy import Policy
from gieok_ledger.rules.wallet import HoldRecord, Wallet
from gieok_runtime.problems import Conflict, Invalid, NotFound, PriceChanged, Problem


def hold(
    wallet: Wallet, policy: Policy, hold_id: UUID, reason: str, quantity: int, max_price: int | None = None
) -> int:
    """Return the number of gems held. A repeated hold gets the same answer, whatever its state."""
    wallet.require_account()
    if earlier := wallet.holds.get(hold_id):
        if earlier.state == "cancelled":
            raise Conflict("hold_released", "This hold was released before it arrived.")
        if (earlier.reason, earlier.quantity) != (reason, quantity):
            raise Conflict("hold_differs", "This hold was placed for another reason or quantity.")
        return earlier.amount
    if not (price := _price(wallet, reason)):
        return 0
    if max_price is not None and price > max_price:
        raise PriceChanged(price)
    return place(wallet, policy, hold_id, NewHold(reason=reason, quantity=quantity), by_operator=False).amount


def place(wallet: Wallet, policy: Policy, hold_id: UUID, order: NewHold, *, by_operator: bool) -> Entry:
    price = _price(wallet, order.reason)
    portions = wallet.draw(price * order.quantity)
    expires_at = wallet.now + policy.hold_lifetime
    wallet.put_hold(
        HoldRecord(hold_id, "open", order.reason, order.quantity, price, by_operator, expires_at, portions)
    )
    return wallet.post(
        "hold",
        order.reason,
        portions,
        hold_id=hold_id,
        by_operator=by_operator,
        reference=order.reference,
        note=order.note,
    )


def spend(wallet: Wallet, hold_id: UUID, quantity: int | None, at_most: int | None = None) -> None:
    """Charge a hold once. A spend means that the user got what they paid for, so it beats a release."""
    hold = find(wallet, hold_id)
    if hold.state == "spent":
        return
    due = hold.amount if quantity is None else hold.price * max(0, min(quantity, hold.quantity))
    due = due if at_most is None else max(0, min(due, at_most))
    post = partial(wallet.post, hold_id=hold_id, by_operator=hold.by_operator)
    if hold.state == "open":
        taken, hold.lots = split(hold.lots, due)
        hold.spent = post("spend", hold.reason, taken).amount
        if hold.lots:
            _release_gems(wallet, hold, "spent")
    else:
        taken = wallet.draw(min(due, wallet.balance))
        hold.spent = post("spend", hold.reason, taken, source="balance").amount
        if shortfall := due - hold.spent:
            hold.written_off = post("write_off", hold.reason, [], amount=shortfall).amount
    hold.state, hold.lots = "spent", taken
    wallet.put_hold(hold)


def release(wallet: Wallet, hold_id: UUID) -> None:
    hold = wallet.holds.get(hold_id)
    if hold is None:  # Leave a tombstone, which refuses the hold if it is still on its way.
        wallet.put_hold(HoldRecord(hold_id, "cancelled", "", 0, 0, False, wallet.now, []))
    elif hold.state == "open":
        _release_gems(wallet, hold, "released")
    elif hold.state == "expired":
        hold.state = "released"
        wallet.put_hold(hold)


def spend_for_operator(wallet: Wallet, hold_id: UUID, quantity: int | None) -> HoldRecord:
    """Spend an operator's hold. An operator waits for the answer, so a contradiction is an error."""
    hold = _operator_hold(wallet, hold_id)
    used = quantity or hold.quantity
    if used > hold.quantity:
        raise Invalid(f"quantity: only {hold.quantity:,} units were held")
    if hold.state == "released":
        raise Conflict("hold_released", "This hold has been released.")
    if hold.state == "spent" and hold.spent + hold.written_off != used * hold.price:
        raise Conflict("hold_spent", "This hold has been spent, with another quantity.")
    spend(wallet, hold_id, used)
    return hold


def release_for_operator(wallet: Wallet, hold_id: UUID) -> HoldRecord:
    hold = _operator_hold(wallet, hold_id)
    if hold.state == "spent":
        raise Conflict("hold_spent", "This hold has been spent. Refund it instead.")
    release(wallet, hold_id)
    return hold


def refund(wallet: Wallet, policy: Policy, hold_id: UUID, order: NewRefund) -> Entry:
    """Return spent gems. Those that were drawn last are the most valuable, and come back first."""
    hold = find(wallet, hold_id)
    if not hold.spent:
        raise Conflict("nothing_spent", "Nothing has been spent under this hold.")
    if hold.refunded:
        raise Conflict("already_refunded", "This hold has had its refund.")
    amount = order.amount or hold.spent
    if amount > hold.spent:
        raise Invalid(f"amount: only {hold.spent:,} gems were spent")
    portions = []
    for portion in split(reversed(hold.lots), amount)[0]:
        lot = wallet.lots[portion.lot_id]
        if lot.expired(wallet.now) and not lot.revoked:
            lot = wallet.add_lot(lot.kind, wallet.now + policy.refund_grace, lot.grant_id)
        portions.append(lot.portion(portion.amount))
    hold.refunded = amount
    wallet.put_hold(hold)
    entry = wallet.post("refund", hold.reason, portions, hold_id=hold_id, by_operator=True, note=order.note)
    wallet.clear_lapsed(wallet.lots[portion.lot_id] for portion in portions)
    return entry


def expire(wallet: Wallet) -> None:
    """Expire the lots and holds that are due. This runs first, so other rules can trust the balance."""
    wallet.clear_lapsed(wallet.lots.values())
    for hold in wallet.holds.values():
        if hold.state == "open" and hold.expires_at <= wallet.now:
            _release_gems(wallet, hold, "expired")


def find(wallet: Wallet, hold_id: UUID) -> HoldRecord:
    hold = wallet.holds.get(hold_id)
    if hold is None or hold.state == "cancelled":
        raise NotFound("hold")
    return hold


def _operator_hold(wallet: Wallet, hold_id: UUID) -> HoldRecord:
    hold = find(wallet, hold_id)
    if not hold.by_operator:
        raise Conflict("not_your_hold", "Gieok settles the holds that it placed. They can only be refunded.")
    return hold


def _price(wallet: Wallet, reason: str) -> int:
    if reason not in wallet.prices:
        raise Problem("no_price", f"No price has been set for {reason}.", status=422)
    return wallet.prices[reason]


def _release_gems(wallet: Wallet, hold: HoldRecord, state: HoldState) -> None:
    portions, hold.lots, hold.state = hold.lots, [], state
    wallet.put_hold(hold)
    reason, by_operator = ("hold_expired", False) if state == "expired" else (hold.reason, hold.by_operator)
    wallet.post("release", reason, portions, hold_id=hold.id, by_operator=by_operator)
    wallet.clear_lapsed(wallet.lots[portion.lot_id] for portion in portions)
