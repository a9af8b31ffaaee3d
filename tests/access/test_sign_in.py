import asyncio
import threading
import unicodedata
from collections import Counter

import pytest
from argon2 import PasswordHasher

from gieok_gateway.base.accounts import passwords
from gieok_gateway.base.accounts.attempts import network_of
from gieok_runtime.problems import Unavailable
from tests.access.support import PASSWORD, signed_in, through, try_sign_in, unique
from tests.support.api import Api


@pytest.fixture
def login():
    return unique("하은.kim")


@pytest.fixture
async def member(product, login):
    return await product.admin.new_user(login=login, password=PASSWORD)


async def test_a_password_opens_a_session_that_sign_out_ends(product, member, login):
    answer = await try_sign_in(member, login)
    assert "set-cookie" not in answer.headers
    assert answer.headers["cache-control"] == "no-store"
    session = Api(member.http, answer.json()["token"])
    me = await session.get("/v1/me")
    assert (me["id"], me["login"], answer.json()["id"]) == (member.id, login, member.id)
    kinds = {token["kind"]: bool(token["expires_at"]) for token in await member.all("/v1/me/tokens")}
    assert kinds == {"key": False, "session": True}

    await session.post("/v1/auth/sign-out")
    await session.get("/v1/me", status=401)
    await member.get("/v1/me")


async def test_neither_a_password_nor_a_token_is_stored(product, member, login):
    session = await signed_in(member, login)
    for secret in (PASSWORD, session.token, member.token, member.token.encode().hex()):
        assert not await product.tables_with(secret)
    assert await product.tables_with("$argon2id$") == {"gateway.logins"}


async def test_a_token_in_a_cookie_or_a_query_is_not_one(user):
    cookie = "; ".join(f"{name}={user.token}" for name in ("token", "session", "Authorization"))
    answer = await user.http.get("/v1/me", params={"token": user.token}, headers={"Cookie": cookie})
    assert (answer.status_code, answer.headers["www-authenticate"]) == (401, "Bearer")


async def test_a_login_is_the_same_however_it_is_typed(member, login):
    typed = unicodedata.normalize("NFD", f" {login.upper()} ")
    assert (await signed_in(member, typed, unicodedata.normalize("NFD", PASSWORD))).id == member.id


async def test_an_unknown_login_gets_the_answer_and_the_work_of_a_wrong_password(member, login, monkeypatch):
    threads = []
    for real in (PasswordHasher.hash, PasswordHasher.verify):

        def watched(*arguments, real=real):
            threads.append(threading.current_thread())
            return real(*arguments)

        monkeypatch.setattr(PasswordHasher, real.__name__, watched)
    wrong, unknown = await try_sign_in(member, login, "a guess"), await try_sign_in(member, unique("no"))
    assert (wrong.status_code, wrong.content) == (401, unknown.content)
    assert len(threads) == 2
    assert threading.main_thread() not in threads


@pytest.mark.parametrize("exists", [True, False])
async def test_guesses_are_limited_without_locking_the_owner_out(member, login, exists, monkeypatch):
    guessed = login if exists else unique("no")
    with monkeypatch.context() as patch:
        patch.setattr(passwords.Passwords, "matches", lambda *_: asyncio.sleep(0.05, False))
        guesses = await asyncio.gather(*(try_sign_in(member, guessed, "x", "192.0.2.7") for _ in range(15)))
    assert Counter(answer.status_code for answer in guesses) == {401: 10, 429: 5}
    refused = await try_sign_in(member, guessed, PASSWORD, "192.0.2.7")
    assert (refused.status_code, 100 < int(refused.headers["retry-after"]) <= 120) == (429, True)
    assert (await try_sign_in(member, login, PASSWORD, "192.0.2.8")).status_code == 200


async def test_guesses_are_limited_across_addresses_and_across_logins(user, monkeypatch):
    monkeypatch.setattr(passwords.Passwords, "matches", lambda *_: asyncio.sleep(0, False))
    login = unique("no")
    spread = [await try_sign_in(user, login, "x", f"198.51.100.{n}") for n in range(51)]
    assert [answer.status_code for answer in spread] == [401] * 50 + [429]
    sprayed = [await try_sign_in(user, unique("no"), "x", f"2001:db8::{n}") for n in range(110)]
    assert {answer.status_code for answer in sprayed[:100]} == {401}
    assert 429 in {answer.status_code for answer in sprayed[100:]}


async def test_right_passwords_are_not_counted(member, login, monkeypatch):
    monkeypatch.setattr(passwords.Passwords, "matches", lambda *_: asyncio.sleep(0, True))
    assert {(await try_sign_in(member, login)).status_code for _ in range(12)} == {200}


def test_an_ipv6_household_is_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::ffff:2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("::ffff:192.0.2.2")


async def test_a_crowd_of_sign_ins_is_turned_away_rather_than_queued(monkeypatch):
    monkeypatch.setattr(passwords, "WAITING", 1)
    hasher = passwords.Passwords()
    first, second = await asyncio.gather(hasher.hash("a"), hasher.hash("b"), return_exceptions=True)
    assert first.startswith("$argon2id$")
    assert isinstance(second, Unavailable)


async def test_sign_up_is_closed_until_the_operator_opens_it(product, gateway, login):
    nobody, draft = Api(product.admin.http, "none"), {"name": "하은", "login": login, "password": PASSWORD}
    assert await nobody.get("/v1/auth") == {"sign_up": False}
    assert (await nobody.post("/v1/auth/sign-up", draft, status=403))["code"] == "sign_up_closed"

    async with gateway(sign_up=True) as admin:
        nobody = through(admin, nobody)
        assert await nobody.get("/v1/auth") == {"sign_up": True}
        await nobody.post("/v1/auth/sign-up", draft | {"admin": True}, status=422)
        await nobody.post("/v1/auth/sign-up", draft | {"password": "short"}, status=422)
        made = await nobody.post("/v1/auth/sign-up", draft)
        me = await Api(admin.http, made["token"]).get("/v1/me")
        assert (me["id"], me["admin"]) == (made["id"], False)
        again = await nobody.post("/v1/auth/sign-up", draft | {"login": login.upper()}, status=409)
        assert again["code"] == "login_taken"
        assert [user["id"] for user in await admin.all("/v1/admin/users", search=login)] == [made["id"]]


async def test_a_session_expires_and_a_key_does_not(product, member, login):
    session = await signed_in(member, login)
    await product.deployment.fetch(
        "UPDATE gateway.tokens SET expires_at = expires_at - interval '30 days' WHERE user_id = $1",
        member.id,
    )
    await session.get("/v1/me", status=401)
    assert [token["kind"] for token in await member.all("/v1/me/tokens")] == ["key"]


async def test_a_new_password_needs_the_old_one_and_ends_the_other_sessions(user, login):
    await user.put("/v1/me/password", {"password": PASSWORD}, status=422)
    await user.put("/v1/me/password", {"login": login, "password": PASSWORD})
    here, there = await signed_in(user, login), await signed_in(user, login)

    change = {"password": "another long one"}
    await here.put("/v1/me/password", change, status=403)
    await here.put("/v1/me/password", change | {"current_password": PASSWORD})
    await there.get("/v1/me", status=401)
    await here.get("/v1/me")
    await user.get("/v1/me")
    assert (await try_sign_in(user, login)).status_code == 401
    await signed_in(user, login, "another long one")


async def test_a_sign_in_under_way_does_not_outlive_a_reset(product, member, login, monkeypatch):
    async def matches_but_is_reset(*_):
        await product.admin.put(f"/v1/admin/users/{member.id}/password", {"password": "another long one"})
        return True

    monkeypatch.setattr(passwords.Passwords, "matches", matches_but_is_reset)
    assert (await try_sign_in(member, login)).status_code == 401


async def test_an_admin_resets_a_password_manages_tokens_and_erases(product, member, login):
    admin, path = await product.admin.new_user(admin=True), f"/v1/admin/users/{member.id}"
    session = await signed_in(member, login)
    await admin.put(f"{path}/password", {"password": "another long one"})
    await session.get("/v1/me", status=401)
    await signed_in(member, login, "another long one")

    issued = await admin.post(f"{path}/tokens", {"name": "support"})
    key = Api(member.http, issued["token"])
    assert await key.get("/v1/me") == await admin.get(path)
    assert issued["id"] in [token["id"] for token in await admin.all(f"{path}/tokens")]
    await admin.delete(f"{path}/tokens/{issued['id']}")
    await key.get("/v1/me", status=401)

    await admin.delete(path)
    await member.get("/v1/me", status=401)
    await admin.get(path, status=404)
    await admin.delete(path, status=404)
    await admin.post(f"{path}/tokens", {"name": "late"}, status=404)
    await product.purged(login)
