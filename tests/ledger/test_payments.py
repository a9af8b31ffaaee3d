"""A payment is credited once, whatever becomes of the account that it went to."""

import asyncpg
import pytest

from gieok_cli.audit.checks import audit
from gieok_runtime.ids import new_id
from tests.support.product import product_on


@pytest.fixture(scope="module")
async def product(deployment):
    async with product_on(deployment) as product:
        yield product


async def bought(product, purchase, **options):
    user = await product.admin.new_user()
    return user, await product.admin.post(f"/v1/admin/users/{user.id}/purchases", purchase, **options)


@pytest.fixture
async def erased(product):
    """Return the path of an erased user, their purchase and its entry."""
    marker = str(new_id())
    purchase = {"reference": f'결제 "{marker}"\\', "amount": 100}
    user, entry = await bought(product, purchase)
    await user.delete("/v1/me")
    await product.purged(marker)
    return f"/v1/admin/users/{user.id}", purchase, entry


async def test_a_payment_is_not_credited_again_after_an_erasure(product, erased):
    path, purchase, _ = erased
    user, refusal = await bought(product, purchase, status=409)
    assert (refusal["code"], (await user.get("/v1/wallet"))["by_kind"]["paid"]) == ("key_reused", 0)
    assert (await product.admin.post(f"{path}/purchases", purchase, status=410))["code"] == "account_erased"
    with pytest.raises(asyncpg.RestrictViolationError):
        await product.deployment.fetch("DELETE FROM ledger.receipts")


async def test_a_chargeback_after_an_erasure_is_recorded_once_and_names_nobody(product, erased):
    path, purchase, grant = erased
    note = f"asked by {new_id()}"
    entry = await product.admin.post(
        f"{path}/revocations", {"reference": purchase["reference"], "note": note}
    )
    assert (entry["type"], entry["amount"], entry["grant_id"]) == ("revoke", 0, grant["grant_id"])
    assert await product.admin.post(f"{path}/revocations", {"grant_id": grant["grant_id"]}) == entry
    assert not await product.tables_with(note) | await product.tables_with("결제")
    await product.admin.post(f"{path}/revocations", {"reference": "forgotten"}, status=410)
    await product.admin.post(f"{path}/holds/{new_id()}/refund", status=410)
    assert (await audit(product.deployment.database_url, 30)).differences == []


async def test_the_audit_finds_a_payment_that_was_credited_twice(product):
    purchase = {"reference": f'결제 "{new_id()}"\\', "amount": 100}
    first, _ = await bought(product, purchase)
    assert (await audit(product.deployment.database_url, 30)).differences == []
    await product.deployment.fetch("DELETE FROM ledger.receipts WHERE user_id = $1", first.id)
    (unrecorded,) = (await audit(product.deployment.database_url, 30)).differences
    second, _ = await bought(product, purchase)
    (doubled,) = (await audit(product.deployment.database_url, 30)).differences
    assert "has no receipt" in unrecorded
    assert doubled == (
        f"wallet {first.id}: entry 1 (grant): its payment was also credited to wallet {second.id}, in entry 1"
    )
