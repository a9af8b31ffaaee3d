"""These tests use gems through the public API."""

import asyncio
import csv
import io
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import httpx
import pytest

from gieok_cli.audit.checks import audit
from gieok_gateway.features.wallet import statements
from gieok_runtime.ids import new_id
from tests.support.product import product_on


@pytest.fixture(scope="module")
async def product(deployment):
    async with product_on(deployment, ledger={"daily_gems": 10}) as product:
        await product.admin.put("/v1/admin/prices/image_generation", {"amount": 4})
        yield product


@pytest.fixture(scope="module")
async def admin(product):
    """These tests look at statuses, headers and bytes, so they use a bare client."""
    async with httpx.AsyncClient(
        base_url=product.url, headers=product.admin.headers(), trust_env=False
    ) as client:
        yield client


class Customer:
    def __init__(self, client, created):
        self._client, self._token = client, {"Authorization": f"Bearer {created['token']}"}
        self.id, self.path = created["id"], f"/v1/admin/users/{created['id']}"

    async def call(self, method, path, **options):
        return await self._client.request(method, path, headers=self._token, **options)

    async def wallet(self):
        return (await self.call("GET", "/v1/wallet")).json()

    async def order(self, path, key=None, **body):
        """Make an operator's call on this wallet."""
        headers = {"Idempotency-Key": key} if key else {}
        return await self._client.post(self.path + path, json=body or None, headers=headers)


@pytest.fixture
async def mina(admin):
    return Customer(admin, (await admin.post("/v1/admin/users", json={"name": "Mina"})).json())


async def test_a_wallet_shows_the_daily_grant_each_kind_and_what_expires_when(mina):
    in_a_week = (datetime.now(UTC) + timedelta(days=7)).replace(microsecond=0)
    in_seoul = in_a_week.astimezone(ZoneInfo("Asia/Seoul")).isoformat()
    await mina.order("/grants", kind="free", amount=5, expires_at=in_seoul)
    await mina.order("/grants", kind="paid", amount=10**9)
    wallet = await mina.wallet()
    assert (wallet["balance"], wallet["held"]) == (10**9 + 15, 0)
    assert wallet["by_kind"] == {"daily": 10, "free": 5, "paid": 10**9}
    assert [(lot["kind"], lot["amount"]) for lot in wallet["expiring"]] == [("daily", 10), ("free", 5)]
    assert datetime.fromisoformat(wallet["expiring"][1]["expires_at"]) == in_a_week


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        *(
            ("/grants", {"kind": "free", "amount": bad}, "amount")
            for bad in (0, -1, 1.5, 10**13, 10**30, True, "5")
        ),
        *(
            ("/grants", {"kind": "free", "amount": 1, "expires_at": bad}, "expires_at")
            for bad in ("2020-01-01T00:00:00Z", "2099-01-01T00:00:00", "9999-12-31T23:59:59-12:00", "soon")
        ),
        ("/grants", {"kind": "gold", "amount": 1}, "kind"),
        ("/grants", {"kind": "free", "amount": 1, "expires": "2099-01-01T00:00:00Z"}, "expires"),
        ("/grants", {"kind": "free", "amount": 1, "note": "a\x00"}, "note"),
        ("/purchases", {"amount": 1}, "reference"),
        ("/purchases", {"amount": 1, "reference": " "}, "reference"),
        ("/subscription-grants", {"subscription": "s", "month": "2027-13", "amount": 1}, "month"),
        (
            "/subscription-grants",
            {"subscription": "s" * 250, "month": "2027-12", "amount": 1},
            "subscription",
        ),
        ("/adjustments", {"amount": 0, "note": "why"}, "cannot be 0"),
        ("/adjustments", {"amount": 1}, "note"),
        ("/revocations", {"note": "why"}, "grant_id or reference"),
        ("/holds", {"reason": "image_generation", "quantity": 0}, "quantity"),
        ("/holds", {"reason": "unpriced"}, "No price"),
    ],
)
async def test_a_bad_order_names_its_fault_and_writes_nothing(admin, mina, path, body, cause):
    answer = await mina.order(path, **body)
    assert (answer.status_code, answer.headers["content-type"]) == (422, "application/problem+json")
    assert cause in answer.json()["detail"]
    assert (await mina.wallet())["balance"] == 10


async def test_a_webhook_grants_once_however_often_it_comes(mina):
    purchase = {"reference": f"pay_{mina.id}", "amount": 100}
    month = {"subscription": f"sub_{mina.id}", "month": "2027-01", "amount": 30}
    orders = [("/purchases", purchase), ("/subscription-grants", month)]
    orders.append(("/grants", {"key": "a b&c", "kind": "free", "amount": 7}))
    for path, body in orders:
        answers = await asyncio.gather(*(mina.order(path, **body) for _ in range(8)))
        assert {(answer.status_code, answer.text) for answer in answers} == {(201, answers[0].text)}
        assert (await mina.order(path, **{**body, "amount": 1})).status_code == 409
    await mina.order("/subscription-grants", **{**month, "month": "2027-02"})
    assert (await mina.wallet())["by_kind"] == {"daily": 10, "free": 7, "paid": 160}

    for _ in range(2):
        assert (await mina.order("/revocations", reference=purchase["reference"])).json()["amount"] == 100
    assert (await mina.order("/revocations", reference="never paid")).status_code == 404
    assert (await mina.wallet())["by_kind"]["paid"] == 60


async def test_the_operator_holds_spends_releases_and_refunds_under_a_reason_of_their_own(
    deployment, admin, mina
):
    job = {"reason": "image_generation", "quantity": 2, "reference": "job-1"}
    hold = (await mina.order("/holds", **job)).json()
    assert (await mina.order("/holds", **job)).json() == hold
    short = await mina.order("/holds", reason="image_generation")
    assert (short.status_code, short.json()["required"], short.json()["current"]) == (402, 4, 2)

    path = f"/holds/{hold['id']}"
    assert (await mina.order(path + "/spend", quantity=3)).status_code == 422
    for _ in range(2):
        assert (await mina.order(path + "/spend", quantity=1)).json()["spent"] == 4
    assert [(await mina.order(path + step)).status_code for step in ("/spend", "/release")] == [409, 409]
    for bad in ({"amount": 5}, {"amount": 0}, {"amount": -1}, {"amuont": 1}):
        assert (await mina.order(path + "/refund", **bad)).status_code == 422
    for bad in ("amount=1", "[]", "0"):  # None may count as no body, which refunds all.
        assert (await admin.post(mina.path + path + "/refund", content=bad)).status_code in (400, 422)
    for _ in range(2):
        assert (await mina.order(path + "/refund")).json()["balance_after"] == 10
    assert (await admin.get(mina.path + path)).json()["refunded"] == 4

    path = f"/holds/{(await mina.order('/holds', reason='image_generation')).json()['id']}"
    steps = ("/release", "/release", "/spend", "/refund")
    assert [(await mina.order(path + step)).status_code for step in steps] == [200, 200, 409, 409]
    assert (await mina.order(f"/holds/{new_id()}/spend")).status_code == 404
    assert (await mina.wallet())["balance"] == 10
    assert (await audit(deployment.database_url, 0)).differences == []


async def test_a_price_change_is_in_force_at_once_and_leaves_a_trail(admin, mina):
    for amount in (3, 3, 0):
        assert (await admin.put("/v1/admin/prices/voice", json={"amount": amount})).status_code == 200
        assert (await mina.order("/holds", reason="voice")).json()["amount"] == amount
    assert {"reason": "voice", "amount": 0} in (await mina.call("GET", "/v1/prices")).json()["items"]
    trail = (await admin.get("/v1/admin/price-changes?limit=2")).json()["items"]
    assert [(change["previous"], change["amount"]) for change in trail] == [(3, 0), (None, 3)]
    for reason, amount in (
        ("voice", -1),
        ("voice", 0.5),
        ("voice", 10**13),
        ("Voice Call", 1),
        ("voice%0A", 1),
    ):
        assert (await admin.put(f"/v1/admin/prices/{reason}", json={"amount": amount})).status_code == 422


async def test_a_statement_pages_without_gap_or_repeat_while_it_grows(mina):
    for _ in range(6):
        await mina.order("/adjustments", amount=1, note="suspected of fraud")
    numbers, query = [], {"limit": 3}
    while query.get("cursor", True):
        page = await mina.call("GET", "/v1/wallet/statement", params=query)
        assert "fraud" not in page.text
        numbers += [entry["number"] for entry in page.json()["items"]]
        query["cursor"] = page.json()["next"]
        await mina.order("/grants", kind="free", amount=1)
    assert numbers == [7, 6, 5, 4, 3, 2, 1]


async def test_what_was_typed_stays_text_in_a_spreadsheet(admin, mina, monkeypatch):
    monkeypatch.setattr(statements, "CSV_PAGE", 2)
    typed = ["=1+1", "@SUM(A1)", "-2", "007", '환불, "급함";=1\n둘째 줄']
    await mina.wallet()
    for note in typed:
        await mina.order("/adjustments", amount=-1, note=note)
    export = await admin.get(mina.path + "/statement.csv")
    assert export.headers["content-type"].startswith("text/csv")
    rows = list(csv.DictReader(io.StringIO(export.content.decode("utf-8-sig"))))[::-1]
    assert [row["note"] for row in rows] == ["", "'=1+1", "'@SUM(A1)", "'-2", "'007", typed[-1]]
    assert [row["change"] for row in rows] == ["10"] + ["-1"] * 5
    own = await mina.call("GET", "/v1/wallet/statement.csv")
    assert (len(own.text.splitlines()), "SUM" in own.text) == (7, False)


async def test_usage_puts_gems_beside_tokens_on_the_days_of_a_time_zone(deployment, admin, mina):
    await admin.put("/v1/admin/prices/sticker", json={"amount": 3})
    hold = (await mina.order("/holds", reason="sticker")).json()
    await mina.order(f"/holds/{hold['id']}/spend")
    refund = (await mina.order(f"/holds/{hold['id']}/refund", amount=1)).json()
    at = datetime.fromisoformat(refund["at"])
    for schema in ("gateway", "writer"):
        await deployment.fetch(
            f"INSERT INTO {schema}.model_calls (user_id, model, input_tokens, output_tokens, at)"
            " VALUES ($1, 'm', 100, 20, $2)",
            mina.id,
            at,
        )
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # These never have the same date.
        day = (await admin.get("/v1/admin/usage", params={"time_zone": zone})).json()["items"][-1]
        assert day["day"] == str(at.astimezone(ZoneInfo(zone)).date())
        assert (day["input_tokens"], day["output_tokens"]) == (200, 40)
        assert [(row["spent"], row["refunded"]) for row in day["gems"] if row["reason"] == "sticker"] == [
            (3, 1)
        ]
    for query in (
        "time_zone=Mars",
        "first=2027-02-01&last=2027-01-01",
        "first=2020-01-01",
        "last=9999-12-31",
    ):
        assert (await admin.get(f"/v1/admin/usage?{query}")).status_code == 422


async def test_only_an_admin_touches_wallets_and_only_those_of_real_users(admin, mina):
    grant = {"kind": "paid", "amount": 1}
    for method, path in (
        ("POST", mina.path + "/grants"),
        ("GET", mina.path + "/statement"),
        ("PUT", "/v1/admin/prices/chat_message"),
        ("GET", "/v1/admin/usage"),
    ):
        assert (await mina.call(method, path, json=grant)).status_code == 403
    nobody = f"/v1/admin/users/{new_id()}"
    assert (await admin.post(nobody + "/grants", json=grant)).status_code == 404
    for path in ("/wallet", "/statement", "/statement.csv"):
        assert (await admin.get(nobody + path)).status_code == 404


async def test_replies_are_charged_once_and_the_books_outlive_the_account(deployment, product):
    user = await product.admin.new_user()
    path, chat = f"/v1/admin/users/{user.id}", await user.new_chat()
    await product.admin.post(path + "/purchases", {"reference": "haeun@example.com", "amount": 5})
    for text in ("안녕", "뭐 해?"):
        await chat.say(text)
    assert await user.balance() == 13
    spends = [entry for entry in await user.all("/v1/wallet/statement") if entry["type"] == "spend"]
    hold = f"{path}/holds/{spends[0]['hold_id']}"
    assert (await product.admin.post(hold + "/release", status=409))["code"] == "not_your_hold"
    assert (await product.admin.post(hold + "/refund"))["balance_after"] == 14
    assert (await audit(deployment.database_url, 30)).differences == []

    await user.delete("/v1/me")
    assert (await audit(deployment.database_url, 30)).differences == []
    await product.purged("haeun@example.com")
    entries = await product.admin.all(path + "/statement")
    assert sum(entry["change"] for entry in entries if entry["reason"] == "account_erased") == -14
