import asyncio
from collections import Counter
from contextlib import AsyncExitStack

import pytest

from gieok_contracts.base import Service
from gieok_gateway.http.admission.kinds import LONG_REQUESTS
from tests.access.support import gateway_of, through
from tests.support.services import eventually

TIGHT = {
    "rate_limit": "on",
    "requests_per_minute": 60,
    "replies_at_once": 3,
    "transfers_at_once": 2,
    "streams_at_once": 2,
    "lease_seconds": 2,
}


@pytest.fixture(scope="module")
async def gateways(shared_product):
    async with (
        gateway_of(shared_product.run(Service.GATEWAY, **TIGHT)) as one,
        gateway_of(shared_product.run(Service.GATEWAY, **TIGHT)) as other,
    ):
        yield one, other


@pytest.fixture
def replicas(gateways, user):
    return [through(gateway, user) for gateway in gateways]


@pytest.fixture
def go_on(product):
    """Replies wait for it."""
    event = asyncio.Event()

    async def reply(_call):
        await event.wait()
        return "At last."

    product.fake.reply = reply
    yield event
    event.set()


def request(api, method, path, **options):
    return api.http.request(method, path, headers=api.headers(), **options)


async def places(product, user, count):
    async def reached():
        query = "SELECT FROM gateway.places WHERE user_id = $1"
        return len(await product.deployment.fetch(query, user.id)) == count

    await eventually(reached)


async def test_replicas_count_a_users_requests_together(product, gateways, replicas, user):
    began = asyncio.get_running_loop().time()
    answers = await asyncio.gather(*(request(each, "GET", "/v1/me") for each in replicas * 40))
    earned = asyncio.get_running_loop().time() - began
    refused = [answer for answer in answers if answer.status_code != 200]
    assert 20 - earned <= len(refused) <= 20
    assert {(each.status_code, each.json()["code"], each.headers["retry-after"]) for each in refused} == {
        (429, "rate_limited", "1")
    }
    await through(gateways[0], await product.admin.new_user()).get("/v1/me")
    await asyncio.sleep(1)
    await replicas[0].get("/v1/me")


async def test_the_admin_key_is_not_limited_and_off_counts_nothing(product, gateways, user):
    for _ in range(70):
        await gateways[0].get(f"/v1/admin/users/{user.id}")
    await user.get("/v1/me")
    assert not await product.deployment.fetch("SELECT FROM gateway.allowances WHERE user_id = $1", user.id)


async def test_replies_sent_all_at_once_get_no_more_than_their_places(product, replicas, chat, go_on):
    chats = [await chat.another("fresh") for _ in range(8)]
    sends = [
        asyncio.create_task(request(api, "POST", f"{each.path}/messages", json={"text": "hi"}))
        for api, each in zip(replicas * 4, chats, strict=True)
    ]
    await eventually(lambda: sum(send.done() for send in sends) == 5)
    await replicas[0].get(chat.path)
    go_on.set()
    answers = await asyncio.gather(*sends)
    assert Counter((each.status_code, each.headers.get("retry-after")) for each in answers) == {
        (200, None): 3,
        (429, "1"): 5,
    }
    assert len(product.fake.replies) == 3
    await places(product, chat.user, 0)
    await replicas[1].post(f"{chat.path}/messages", {"text": "hi"})


async def test_hanging_up_does_not_free_a_replys_place(product, replicas, chat, go_on):
    for _ in range(3):
        async with replicas[0].events(
            "POST", f"{(await chat.another()).path}/messages", {"text": "hi"}
        ) as sent:
            assert sent.response.status_code == 200
    await places(product, chat.user, 0)
    refused = await replicas[1].post(f"{chat.path}/messages", {"text": "hi"}, status=429)
    assert refused["code"] == "too_many_replies"


async def test_an_open_stream_keeps_its_place_until_it_closes(product, replicas, user):
    async with AsyncExitStack() as streams:
        for api in replicas:
            assert (await streams.enter_async_context(api.events("GET", "/v1/events"))).response.is_success
        await asyncio.sleep(TIGHT["lease_seconds"] + 0.2)
        async with replicas[0].events("GET", "/v1/events") as third:
            assert third.response.status_code == 429
    await places(product, user, 0)


async def test_the_places_of_a_crashed_replica_lapse(product, replicas, user):
    left = "INSERT INTO gateway.places VALUES ($1, gen_random_uuid(), 'transfers', now() + '1h')"
    for _ in replicas:
        await product.deployment.fetch(left, user.id)
    await replicas[0].get("/v1/me/export", status=429)
    await product.deployment.fetch(
        "UPDATE gateway.places SET lease_until = now() WHERE user_id = $1", user.id
    )
    assert (await request(replicas[0], "GET", "/v1/me/export")).status_code == 200


async def test_an_import_holds_its_place_while_it_uploads_and_frees_it_if_it_fails(product, replicas, user):
    finish = asyncio.Event()

    async def slowly():
        yield b"not a "
        await finish.wait()
        yield b"card"

    path = "/v1/characters/import"
    uploads = [asyncio.create_task(request(api, "POST", path, content=slowly())) for api in replicas]
    await places(product, user, 2)
    assert (await replicas[0].post(path, status=429))["code"] == "too_many_transfers"
    finish.set()
    assert {answer.status_code for answer in await asyncio.gather(*uploads)} == {422}
    await places(product, user, 0)


async def test_every_limited_route_exists_and_every_upload_is_limited(user):
    paths = (await user.get("/openapi.json"))["paths"]
    bodies = {
        (method.upper(), path): operation.get("requestBody", {}).get("content", {})
        for path, methods in paths.items()
        for method, operation in methods.items()
    }
    uploads = {route for route, content in bodies.items() if "application/octet-stream" in content}
    assert set() < uploads <= LONG_REQUESTS.keys() <= bodies.keys()
