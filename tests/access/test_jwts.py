import asyncio
import time
from contextlib import asynccontextmanager

import jwt
import pytest
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from gieok_contracts.base import Service
from gieok_gateway.http.admission import jwts
from gieok_runtime.server import create_app
from gieok_runtime.starting import CannotStart
from tests.access.support import gateway_of, unique
from tests.support.api import Api
from tests.support.services import listen, url_of

ISSUER, AUDIENCE = "https://login.example", "gieok"
KEYS = {
    "RS256": rsa.generate_private_key(65537, 2048),
    "ES256": ec.generate_private_key(ec.SECP256R1()),
    "EdDSA": ed25519.Ed25519PrivateKey.generate(),
}
SECRET = b"a shared secret that is long enough"


class Provider:
    """A login provider. Each key's id is the name of its algorithm."""

    def __init__(self, url):
        self.settings = {"jwks_url": f"{url}/jwks", "jwt_issuer": ISSUER, "jwt_audience": AUDIENCE}
        self.keys = {name: (name, key.public_key()) for name, key in KEYS.items()} | {
            "HS256": ("HS256", SECRET)
        }
        self.fetches, self.down = 0, False

    async def jwks(self, _request):
        self.fetches += 1
        keys = [
            jwt.get_algorithm_by_name(algorithm).to_jwk(key, as_dict=True) | {"kid": key_id}
            for key_id, (algorithm, key) in self.keys.items()
        ]
        return web.Response(status=500) if self.down else web.json_response({"keys": keys})


@asynccontextmanager
async def providing():
    listener, app = listen(), web.Application()
    provider = Provider(url_of(listener))
    app.router.add_get("/jwks", provider.jwks)
    await (runner := web.AppRunner(app)).setup()
    await web.SockSite(runner, listener).start()
    try:
        yield provider
    finally:
        await runner.cleanup()


@pytest.fixture(scope="module")
async def provider():
    async with providing() as provider:
        yield provider


@pytest.fixture(scope="module")
async def bearer(shared_product, provider):
    async with gateway_of(shared_product.run(Service.GATEWAY, **provider.settings)) as admin:
        yield lambda **claims: Api(admin.http, signed(**claims))


def signed(algorithm="RS256", key=None, key_id=None, age=0, life=600, **claims):
    now = time.time()
    claims = {
        "iss": ISSUER,
        "aud": AUDIENCE,
        "sub": unique("s"),
        "iat": now - age,
        "exp": now + life,
    } | claims
    given = {name: value for name, value in claims.items() if value is not None}
    key = None if algorithm == "none" else jwt.Key.load(key or KEYS[algorithm], algorithm)
    return jwt.encode(given, key, algorithm, {"kid": key_id or algorithm})


@pytest.mark.parametrize("algorithm", KEYS)
async def test_a_subject_becomes_one_user_on_first_sight(bearer, algorithm):
    claims = {"sub": unique("s"), "name": "하은", "zoneinfo": "Asia/Seoul", "admin": True}
    seen = await asyncio.gather(*(bearer(algorithm=algorithm, **claims).get("/v1/me") for _ in range(5)))
    assert len({me["id"] for me in seen}) == 1
    assert (seen[0]["name"], seen[0]["time_zone"], seen[0]["admin"]) == ("하은", "Asia/Seoul", False)
    assert (await bearer().get("/v1/me"))["id"] != seen[0]["id"]


async def test_claims_that_cannot_be_stored_are_left_out(bearer):
    me = await bearer(sub="a\x00\ud800", name="a\x00", preferred_username="\ud800", zoneinfo=5).get("/v1/me")
    assert (me["name"], me["time_zone"]) == ("User", "UTC")


@pytest.mark.parametrize(
    "fault",
    [
        {"aud": "another app"},
        {"aud": None},
        {"iss": "https://login.example.org"},
        {"life": -120},
        {"exp": None},
        {"exp": "soon"},
        {"exp": float("inf")},
        {"iat": None},
        {"iat": [1]},
        {"age": -600},
        {"age": 31 * 86_400},
        {"sub": None},
        {"sub": ""},
        {"sub": 7},
        {"key": rsa.generate_private_key(65537, 2048)},
        {"key_id": "unknown"},
        {"key_id": "ES256"},
        {"algorithm": "none", "key_id": "RS256"},
        {"algorithm": "HS256", "key": SECRET},
        {"algorithm": "HS256", "key": SECRET, "key_id": "RS256"},
    ],
    ids=lambda fault: ",".join(fault),
)
async def test_a_jwt_with_any_fault_is_refused(bearer, fault):
    assert (await bearer(**fault).get("/v1/me", status=401))["code"] == "unauthorized"


async def test_what_only_looks_like_a_jwt_is_refused(bearer):
    for token in (
        "..",
        "a.b.c",
        "W10.W10.W10",
        jwt.utils.base64url_encode(b"[" * 5000).decode() + ".e30.e30",
    ):
        await Api(bearer().http, token).get("/v1/me", status=401)


async def test_without_a_jwks_no_jwt_is_taken(user):
    await Api(user.http, signed()).get("/v1/me", status=401)


async def test_keys_are_cached_and_an_unknown_one_cannot_flood_the_provider(bearer, provider):
    await bearer().get("/v1/me")
    before = provider.fetches
    for _ in range(10):
        await bearer().get("/v1/me")
        await bearer(key_id=unique("k")).get("/v1/me", status=401)
    assert provider.fetches - before <= 1


async def test_keys_rotate_and_outlast_an_outage(gateway, monkeypatch):
    monkeypatch.setattr(jwts, "REFETCH_SECONDS", 0)
    async with providing() as provider:
        provider.down = True
        async with gateway(**provider.settings) as admin:
            old, new = Api(admin.http, signed()), Api(admin.http, signed(key_id="new"))
            assert (await old.get("/v1/me", status=503))["code"] == "jwks_unavailable"
            provider.down = False
            await old.get("/v1/me")

            provider.down, provider.keys = True, {"new": provider.keys["RS256"]}
            await new.get("/v1/me", status=401)
            await old.get("/v1/me")
            provider.down = False
            await new.get("/v1/me")
            await old.get("/v1/me", status=401)


async def test_an_erased_users_old_jwt_brings_nothing_back(product, bearer):
    subject, name = unique("subject"), unique("name")
    old = bearer(sub=subject, name=name)
    erased, chat = await old.get("/v1/me"), await old.new_chat()
    await old.post("/v1/auth/sign-out", status=409)
    await old.delete("/v1/me")
    await old.get("/v1/me", status=401)
    await product.purged(name)
    assert not await product.tables_with(subject)

    new = bearer(sub=subject)
    assert (await new.get("/v1/me"))["id"] != erased["id"]
    await new.get(chat.path, status=404)
    await old.get("/v1/me", status=401)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"jwks_url": "https://login.example/jwks", "jwt_issuer": ISSUER}, "GIEOK_JWT_AUDIENCE together"),
        (
            {"jwks_url": "http://login.example/jwks", "jwt_issuer": ISSUER, "jwt_audience": "a"},
            "must use https",
        ),
        ({"jwt_algorithms": "RS256,HS256"}, "GIEOK_JWT_ALGORITHMS"),
        ({"cors_origins": "app.example"}, "GIEOK_CORS_ORIGINS: app.example is not like"),
        ({"allowed_hosts": "https://chat.example"}, "GIEOK_ALLOWED_HOSTS: https://chat.example is not like"),
    ],
)
async def test_a_setting_that_would_not_do_its_job_is_refused(settings, complaint):
    needed = {"database_url": "postgresql:///x", "amqp_url": "amqp:///", "model": "none", "admin_key": "k"}
    with pytest.raises(CannotStart, match=complaint):
        create_app(Service.GATEWAY, **needed, **settings)
