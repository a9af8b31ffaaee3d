import asyncio
import json

from gieok_contracts.base import Service
from gieok_runtime.events.broker import Broker
from tests.access.routes import FILES, Owner, send
from tests.access.support import PASSWORD, unique
from tests.support.services import eventually

TOMBSTONES = {f"{service.schema}.erased_users" for service in Service}
BOOKS = {"ledger.wallets", "ledger.lots", "ledger.holds", "ledger.entries", "ledger.receipts"}


async def queues_are_empty(product):
    inboxes, retrying = await product.services[Service.GATEWAY].runtime.queues.depths(Service)
    return not retrying and not any(depth for inbox in inboxes.values() for depth in inbox.values())


async def only_the_books_are_left(product, user, marker):
    async def done():
        return await queues_are_empty(product) and await product.tables_with(user.id) <= TOMBSTONES | BOOKS

    try:
        await eventually(done)
    finally:
        assert await product.tables_with(user.id) - BOOKS == TOMBSTONES
    assert not await product.tables_with(marker) | await product.tables_with(marker.encode().hex())


async def test_an_erased_user_is_in_no_table_or_queue_and_no_late_event_brings_them_back(
    product, monkeypatch
):
    marker, sent, go_on = unique("marker"), [], asyncio.Event()
    publish = Broker.publish

    async def recorded(broker, topic, body, *rest):
        sent.append((topic, body))
        await publish(broker, topic, body, *rest)

    def after_go_on(answer):
        async def stalled(call):
            await go_on.wait()
            return answer(call)

        return stalled

    monkeypatch.setattr(Broker, "publish", recorded)
    bystander = await (await product.admin.new_user()).new_chat()
    await bystander.load("FACT dog=bori", turns=5)
    user = await product.admin.new_user(marker, login=marker, password=PASSWORD)
    await user.post("/v1/me/tokens", {"name": marker}, key=marker)
    await user.post("/v1/personas", {"name": marker})
    await user.put("/v1/me/settings", {"guideline": marker})
    await product.admin.post(
        f"/v1/admin/users/{user.id}/purchases", {"reference": marker, "amount": 500, "note": marker}
    )
    book = {"entries": [{"keys": [marker], "content": marker}]}
    card = {"spec": "chara_card_v2", "data": {"name": marker, "first_mes": marker, "character_book": book}}
    chat = await user.new_chat((await user.post("/v1/characters/import", card))["id"])
    await chat.load(f"FACT cat={marker}", turns=5)
    await user.post(f"{chat.path}/memory/blocks", {"kind": "fact", "text": marker})
    await chat.say(marker)
    await chat.settled()
    fork = await chat.fork()
    file = {"method": "POST", "url": "/v1/conversations/import", "content": FILES["import_chat"]}
    await send(user.http, file | {"params": {"character_id": chat.character_id, "title": marker}}, user.token)

    # Dead letters in three services, a job at the model, a reply under way, and events that wait in a queue.
    broker = product.services[Service.GATEWAY].runtime.broker
    for topic, body in dict(each for each in sent if marker.encode() in each[1]).items():
        broken = {
            name: 0.5 if name in ("messages", "revisions") else each
            for name, each in json.loads(body).items()
        }
        await broker.publish(topic, json.dumps(broken | {"new_field": marker}).encode(), {})
    product.fake.structured = after_go_on(product.fake.structured)
    product.fake.reply = after_go_on(lambda _call: marker)
    await fork.load(f"FACT bird={marker}", turns=5)
    reply = asyncio.create_task(
        user.http.post(f"{chat.path}/messages", json={"text": marker}, headers=user.headers())
    )
    await eventually(lambda: product.fake.open_calls >= 2)
    everywhere = {"gateway.dead_letters", "writer.dead_letters", "retriever.dead_letters", "writer.jobs"}

    async def in_place():
        return everywhere | {"gateway.generations", "ledger.remarks"} <= await product.tables_with(marker)

    await eventually(in_place)
    async with product.without(Service.RETRIEVER):
        await fork.load(marker)
        await eventually(lambda: not_empty(product))
        await user.delete("/v1/me")
    go_on.set()
    assert (await reply).status_code in (404, 409)
    await only_the_books_are_left(product, user, marker)

    for topic, body in [each for each in sent if user.id.encode() in each[1] and each[0] != "user-erased"]:
        await broker.publish(topic, body, {})
    await bystander.load("FACT dog=kongi", turns=5)  # behind the late events, in the same queues
    assert await bystander.remembered() == ["dog is kongi"]
    await only_the_books_are_left(product, user, marker)
    wallet = await product.admin.get(f"/v1/admin/users/{user.id}/statement")
    assert (wallet["items"][0]["balance_after"], wallet["items"][0]["held_after"]) == (0, 0)


async def not_empty(product):
    return not await queues_are_empty(product)


async def test_requests_that_race_an_erasure_fail_cleanly_and_leave_nothing(product, operations):
    writes = [each for each in operations if each.method in ("POST", "PUT", "PATCH") and not each.for_admins]
    writes = [each for each in writes if "/auth/" not in each.path]
    for turn in range(3):
        owner = await Owner.new(product)
        requests = [each.request(owner.ids) for each in writes]
        requests.insert(turn * 6, {"method": "DELETE", "url": "/v1/me"})
        answers = await asyncio.gather(
            *(send(owner.api.http, each, owner.api.token, {"Idempotency-Key": "k"}) for each in requests)
        )
        assert [answer.url.path for answer in answers if answer.status_code >= 500] == []
        assert answers[turn * 6].status_code == 204
        await only_the_books_are_left(product, owner.api, owner.ids["character_id"])
