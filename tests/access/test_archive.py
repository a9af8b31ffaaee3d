import io
import json
import random
import zipfile

import pytest

from gieok_contracts.base import Service
from gieok_gateway.features.archive import repository
from gieok_gateway.features.archive.zipping import zipped
from tests.access.support import PASSWORD, export, picture, unique

EXPORTED = {
    *("users", "logins", "tokens", "personas", "settings", "characters", "cards", "lorebooks", "avatars"),
    *("conversations", "chat_headers", "generations", "messages", "timelines", "batches", "revisions"),
    "model_calls",
}
# Ids, counters and copies of what is exported. The statement has the charges.
BOOKKEEPING = {
    *("stories", "selections", "retractions", "purges", "charges", "idempotency_keys", "subjects"),
    *("allowances", "places", "storage_changes", "outbox", "deliveries", "dead_letters", "erased_users"),
    *("open_orders", "claims"),
}


def lines(content):
    return [json.loads(line) for line in content.splitlines()]


async def test_the_archive_holds_all_of_a_users_data_and_no_one_elses(product):
    login = unique("haeun")
    user, other = await product.admin.new_user(login=login, password=PASSWORD), await product.admin.new_user()
    await (await other.new_chat(name="someone else's")).say("someone else's")
    await user.post("/v1/personas", {"name": "기사", "description": "A knight."})
    await user.put("/v1/me/settings", {"guideline": "Mind the dates."})
    book = {"entries": [{"keys": ["tower"], "content": "A tall one."}]}
    card = {
        "spec": "chara_card_v2",
        "data": {"name": "루나", "creator_notes": "Mine.", "character_book": book},
    }
    character = (await user.post("/v1/characters/import", card))["id"]
    avatar = f"/v1/characters/{character}/avatar"
    await user.http.put(avatar, content=picture(), headers=user.headers())
    chat = await user.new_chat(character)
    await chat.load("FACT cat=mochi", turns=5)
    await chat.load("FACT cat=두부", turns=5)
    for reply, take in (("First try.", lambda: chat.say("안녕")), ("Second try.", chat.regenerate)):
        product.fake.reply = lambda _call, reply=reply: reply
        await take()
    assert await chat.remembered() == ["cat is 두부"]
    await product.admin.post(f"/v1/admin/users/{user.id}/grants", {"kind": "paid", "amount": 4321})

    files = await export(user)
    assert json.loads(files["account.json"]) == await user.get("/v1/me")
    assert [persona["name"] for persona in lines(files["personas.jsonl"])] == ["기사"]
    assert lines(files["settings.jsonl"]) == [
        {"character_id": None, "settings": {"guideline": "Mind the dates."}}
    ]
    assert json.loads(files[f"characters/{character}/character.json"])["name"] == "루나"
    assert b"Mine." in files[f"characters/{character}/imported-card.json"]
    assert b"A tall one." in files[f"characters/{character}/lorebook.json"]
    assert (
        files[f"characters/{character}/avatar.webp"]
        == (await user.http.get(avatar, headers=user.headers())).content
    )
    messages = lines(files[f"conversations/{chat.id}/messages.jsonl"])
    assert [(each["id"], each["text"]) for each in messages] == [
        (each["id"], each["text"]) for each in await chat.messages()
    ]
    assert [variant["text"] for variant in messages[-1]["other_variants"]] == ["First try."]
    timeline = json.loads(files[f"conversations/{chat.id}/conversation.json"])["timeline_id"]
    (fact,) = [
        block for block in lines(files[f"timelines/{timeline}/memory.jsonl"]) if block["kind"] == "fact"
    ]
    assert (fact["text"], [each["text"] for each in fact["history"]]) == (
        "cat is 두부",
        ["cat is mochi", "cat is 두부"],
    )
    assert b"4321" in files["gem-statement.csv"]
    assert [day["replies"] for day in lines(files["usage.jsonl"])] in ([2], [1, 1])
    for secret in ("someone else's", "argon2", user.token):
        assert secret.encode() not in b"".join(files.values())


async def test_pages_lose_nothing_between_them(product, chat, monkeypatch):
    monkeypatch.setattr(repository, "PAGE_ROWS", 2)
    await chat.say("hi")
    for _ in range(3):
        await chat.regenerate()
    await chat.load(turns=3)
    others = [await chat.another("fresh") for _ in range(4)]
    files = await export(chat.user)
    assert len(lines(files[f"conversations/{chat.id}/messages.jsonl"])) == 8
    assert {name.split("/")[1] for name in files if name.startswith("conversations/")} == {
        each.id for each in (chat, *others)
    }


async def test_every_table_of_users_rows_is_exported_or_known_to_be_bookkeeping(product):
    tables = await product.deployment.fetch(
        "SELECT table_name FROM information_schema.columns"
        " WHERE (table_schema, column_name) = ('gateway', 'user_id')"
    )
    assert {name for (name,) in tables} - BOOKKEEPING == EXPORTED


async def test_without_the_ledger_there_is_an_error_and_not_half_an_archive(product, user):
    async with product.without(Service.LEDGER):
        await user.get("/v1/me/export", status=503)


async def test_an_archive_is_sent_as_it_is_made_and_is_unreadable_if_it_breaks_off():
    async def files():
        yield "noise", random.Random(1).randbytes(200_000)
        raise ConnectionError

    chunks = zipped(files())
    sent = await anext(chunks)
    with pytest.raises(ConnectionError):
        await anext(chunks)
    assert sent.startswith(b"PK")
    assert not zipfile.is_zipfile(io.BytesIO(sent))
