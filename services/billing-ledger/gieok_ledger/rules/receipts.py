"""A receipt ensures that an operator's order is carried out once, however often it is sent."""

from collections.abc import Callable, Sequence
from hashlib import sha256

from pydantic_core import to_json

from gieok_contracts.gems import Entry
from gieok_ledger.rules.wallet import Receipt, Wallet
from gieok_runtime.problems import Conflict


def digest(*parts: object) -> str:
    return sha256(to_json(parts)).hexdigest()


def payment_key(reference: str) -> str:
    """The key names no wallet, so that a payment can be credited to only one."""
    return digest("payment", reference)


def apply_once(wallet: Wallet, keys: Sequence[str], contents: str, rule: Callable[[Wallet], Entry]) -> Entry:
    """An order that shares a key with an earlier one is a repeat of it. A refusal uses up no key."""
    earlier = [wallet.receipts[key] for key in keys if key in wallet.receipts]
    if any(receipt.contents != contents for receipt in earlier):
        raise Conflict(
            "key_reused", "This was done before under the same key or reference, with other contents."
        )
    receipt = earlier[0] if earlier else Receipt(contents, rule(wallet))
    for key in keys:
        if key not in wallet.receipts:
            wallet.receipts[key] = receipt
            wallet.changes.receipts.add(key)
    return receipt.entry
