import pytest

from gieok_gateway.http.sites import host_name, is_our_host

ELSEWHERE = "https://elsewhere.example"


async def preflight(api, path, origin):
    asked = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,x-title",
    }
    return await api.http.options(path, headers={"Origin": origin, **asked})


async def allowed_origin(api, path, origin):
    answer = await api.http.get(path, headers={"Origin": origin, **api.headers()})
    assert "access-control-allow-credentials" not in answer.headers
    return answer.headers.get("access-control-allow-origin")


@pytest.mark.parametrize(
    "host", ["localhost", "LocalHost.:80", "app.localhost:1", "192.0.2.1:8000", "[::1]:8000"]
)
def test_a_name_that_cannot_be_rebound_is_ours(host):
    assert is_our_host(host_name(host), ())


@pytest.mark.parametrize(
    "host", ["a.example", "localhost.a.example", "127.0.0.1.a.example:80", "notlocalhost"]
)
def test_any_other_name_is_not(host):
    assert not is_our_host(host_name(host), ("*.chat.example",))


async def test_another_host_name_is_refused_with_the_way_to_allow_it(user):
    headers = {"Host": "rebound.example:8000", **user.headers()}
    for path in ("/v1/me", "/v1/auth", "/", "/docs", "/nothing"):
        answer = await user.http.get(path, headers=headers)
        assert (answer.status_code, answer.json()["code"]) == (400, "unknown_host")
        assert "'rebound.example'. Add that name to GIEOK_ALLOWED_HOSTS" in answer.json()["detail"]
    for probe in ("live", "ready"):
        assert (await user.http.get(f"/health/{probe}", headers=headers)).status_code == 200


async def test_any_site_may_call_the_completions_and_nothing_else(user):
    for path in ("/v1/models", "/v1/chat/completions"):
        answer = await preflight(user, path, ELSEWHERE)
        assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (204, "*")
        assert answer.headers["access-control-allow-headers"] == "authorization,x-title"
        refused = await user.http.post(path, headers={"Origin": ELSEWHERE})
        assert refused.headers["access-control-allow-origin"] == "*"
    for path in ("/v1/me", "/v1/auth/sign-in", "/v1/models-of-mine"):
        assert (await preflight(user, path, ELSEWHERE)).status_code == 403
        assert await allowed_origin(user, path, ELSEWHERE) is None


async def test_another_sites_form_cannot_try_a_password(user):
    for site, status in {"cross-site": 403, "same-origin": 401}.items():
        guess, headers = {"login": "nobody", "password": "x"}, {"Sec-Fetch-Site": site}
        assert (await user.http.post("/v1/auth/sign-in", json=guess, headers=headers)).status_code == status


async def test_the_operator_names_hosts_and_origins(gateway, monkeypatch):
    monkeypatch.setenv("GIEOK_ALLOWED_HOSTS", "Chat.example, *.team.example")
    monkeypatch.setenv("GIEOK_CORS_ORIGINS", "https://app.example/,capacitor://localhost")
    async with gateway() as admin:
        for host, status in {"chat.example:443": 200, "a.team.example": 200, "team.example": 400}.items():
            assert (await admin.http.get("/v1/auth", headers={"Host": host})).status_code == status
        answer = await preflight(admin, "/v1/me", "https://app.example")
        assert (answer.status_code, answer.headers["vary"]) == (204, "Origin")
        assert await allowed_origin(admin, "/v1/me", "https://app.example") == "https://app.example"
        assert await allowed_origin(admin, "/v1/me", "https://app.example.org") is None
