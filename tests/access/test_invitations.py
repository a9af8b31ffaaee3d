"""An invitation opens an account until it has a password, and never for long."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.access.support import PASSWORD, signed_in, unique
from tests.support.api import Api


async def invited(admin, user):
    made = await admin.post(f"/v1/admin/users/{user.id}/invitations")
    return Api(admin.http, made["token"], user.id)


@pytest.mark.parametrize("change", ["set", "changed", "reset"])
async def test_a_new_password_ends_an_invitation_and_no_key(product, user, change):
    admin, account = product.admin, {"login": unique("guest"), "password": PASSWORD}
    if change == "changed":
        await user.put("/v1/me/password", account)
    guest = await invited(admin, user)
    assert (await guest.get("/v1/me"))["id"] == user.id
    if change == "reset":
        await admin.put(f"/v1/admin/users/{user.id}/password", account)
    else:
        await guest.put("/v1/me/password", account | {"current_password": PASSWORD})
    await guest.get("/v1/me", status=401)
    assert (await user.get("/v1/me"))["id"] == (await signed_in(admin, account["login"])).id


async def test_an_invited_user_has_no_token_that_outlasts_a_week(product):
    guest = await product.admin.new_user(invite=True)
    (token,) = await guest.all("/v1/me/tokens")
    life = datetime.fromisoformat(token["expires_at"]) - datetime.fromisoformat(token["created_at"])
    assert (token["kind"], life) == ("invitation", timedelta(days=7))
    past = datetime.now(UTC) - timedelta(hours=1)
    await product.deployment.fetch(
        "UPDATE gateway.tokens SET expires_at = $2 WHERE id = $1", token["id"], past
    )
    await guest.get("/v1/me", status=401)


async def test_a_new_invitation_replaces_the_last(product):
    first = await product.admin.new_user(invite=True)
    second = await invited(product.admin, first)
    await first.get("/v1/me", status=401)
    assert [token["kind"] for token in await second.all("/v1/me/tokens")] == ["invitation"]
