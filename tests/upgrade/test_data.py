"""Today's services open what a release wrote, and finish what it left waiting."""

import io
import zipfile

import pytest

from tests.imports import files
from tests.support.api import Api
from tests.support.services import eventually
from tests.support.stack import gieok
from tests.upgrade.catching_up import pending, until_none, waiting_events
from tests.upgrade.loading import left_in_queues


@pytest.mark.parametrize("kind", ["answers", "facts", "usage", "exports"])
def test_all_that_was_recorded_reads_the_same(upgraded, kind):
    assert not upgraded.changes[kind], "\n".join(upgraded.changes[kind])


async def test_every_waiting_event_is_consumed(upgraded, release):
    await until_none(lambda: waiting_events(upgraded.product.admin))
    await until_none(lambda: left_in_queues(upgraded.product.deployment, release))
    await until_none(lambda: pending(upgraded.chats.values()))
    unreadable = [letter for letter in release.manifest["dead_letters"] if not letter["replayable"]]
    left = await upgraded.product.admin.all("/v1/admin/dead-letters")
    assert [(each["id"], each["topic"]) for each in left] == [
        (each["id"], each["topic"]) for each in unreadable
    ]


async def test_deleted_and_erased_text_leaves_every_table(upgraded, release):
    dump = release.text("database.sql")
    assert any(text in dump for text in release.manifest["removed"])
    for text in release.manifest["removed"]:
        await upgraded.product.purged(text)


@pytest.mark.parametrize(
    ("chat", "query", "said"),
    [
        ("bookshop", "내 고향이 어디라고 했지?", "통영"),
        ("bookshop fork", "고양이 이름이 뭐였지?", "보리"),
        ("imported", "자전거 체인", "빠졌어"),
        ("sequel", "Who keeps bees?", "Imogen"),
        ("queued", "첼로를 배우기", "첼로"),
        ("unsent", "첼로를 배우기", "첼로"),
    ],
    ids=lambda value: value if value.isascii() else "ko",
)
async def test_recall_finds_old_messages(upgraded, chat, query, said):
    found = await upgraded.chats[chat].recall(query, limit=3)
    assert any(said in message["text"] for message in found["messages"]), found


async def test_a_fork_recalls_nothing_from_after_it_parted(upgraded):
    found = await upgraded.chats["bookshop fork"].recall("내 고향이 어디라고 했지?")
    assert "통영" not in str(found)


async def test_a_new_turn_has_the_old_lore_and_memory_and_is_charged(upgraded):
    chat = upgraded.chats["bookshop"]
    before = await chat.user.balance()
    await chat.say("다락방에 올라가 봐도 돼?")
    prompt = upgraded.product.prompt
    for known in (
        "항해 일지",
        "섬에 막 도착한 사진가",
        "cat is 보리",
        "유자차",
        "할아버지의 유품",
        "조심히 가.",
    ):
        assert known in prompt
    for unknown in ("The last ferry", "drink is 커피", "hand is 왼손"):
        assert unknown not in prompt
    assert await chat.user.balance() == before - 2


async def test_an_old_message_takes_its_memory_along_when_it_is_deleted(upgraded):
    chat = upgraded.chats["queued paid"]
    assert await chat.remembered() == ["boat is queued"]
    await chat.delete((await chat.messages())[0]["id"])
    assert await chat.remembered() == []
    await upgraded.product.purged("boat is queued")


async def test_an_old_pin_and_correction_outlive_their_messages(upgraded):
    fork = await upgraded.chats["bookshop"].fork()
    for message in await fork.messages():
        if "FACT cat" in message["text"] or "FACT drink" in message["text"]:
            assert len((await fork.delete(message["id"]))["hand_made"]) >= 1
    assert {"cat is 보리", "이제는 유자차만 마신다."} <= set(await fork.remembered())
    assert "hand is 왼손" not in await fork.remembered()


async def test_a_window_of_quotations_is_summarized_once_the_model_is_back(upgraded):
    upgraded.model_recovers.set()
    assert await eventually(upgraded.chats["quotations"].remembered) == ["roof is gone"]


async def test_open_holds_settle(upgraded, release):
    admin, owen, ids = upgraded.product.admin, upgraded.users["owen"], release.manifest["ids"]
    holds, before = f"/v1/admin/users/{owen.id}/holds", await owen.get("/v1/wallet")
    await admin.post(f"{holds}/{ids['hold to spend']}/spend", {"quantity": 3})
    await admin.post(f"{holds}/{ids['hold to release']}/release")
    assert await owen.balance() == before["balance"] + before["held"] - 3 * 20


async def test_a_payment_that_is_reported_again_is_not_credited_again(upgraded, release):
    admin, purchase = upgraded.product.admin, release.manifest["purchase"]
    path = "/v1/admin/users/{}/purchases"
    entry = await admin.post(path.format(upgraded.users["owen"].id), purchase["body"])
    assert entry["number"] == purchase["number"]
    await admin.post(path.format(upgraded.users["mina"].id), purchase["body"], status=409)


async def test_a_turn_that_is_sent_again_under_its_key_gets_the_first_reply(upgraded, release):
    chat, turn = upgraded.chats["bookshop"], release.manifest["turn"]
    again = await chat.user.post(f"{chat.path}/messages", turn["body"], key=turn["key"])
    assert again["reply"]["id"] == turn["reply_id"]


async def test_old_tokens_and_passwords_work_and_dead_ones_stay_dead(upgraded, release):
    haeun, tokens = upgraded.users["haeun"], release.manifest["tokens"]
    signed_in = await haeun.post("/v1/auth/sign-in", release.manifest["sign_in"])
    for token in (tokens["key"], tokens["session"], signed_in["token"]):
        assert (await Api(haeun.http, token).get("/v1/me"))["id"] == haeun.id
    for token in (tokens["revoked"], *(user["token"] for user in release.manifest["erased"].values())):
        await Api(haeun.http, token).get("/v1/me", status=401)


@pytest.mark.parametrize("name", ["card.png", "card.json"])
async def test_an_exported_card_imports_with_its_lore(upgraded, release, name):
    user = await upgraded.product.admin.new_user()
    path = f"/v1/characters/{(await files.import_card(user, release.export(name)))['id']}"
    character = await user.get(path)
    assert (character["name"], character["lore_entries"]) == ("서린", 2)
    assert bool(character["avatar"]) == (name == "card.png")


async def test_the_card_and_the_lorebook_in_an_exported_account_import(upgraded, release):
    user, folder = await upgraded.product.admin.new_user(), f"characters/{release.manifest['ids']['card']}"
    with zipfile.ZipFile(io.BytesIO(release.export("account.zip"))) as archive:
        card, book = (archive.read(f"{folder}/{name}.json") for name in ("imported-card", "lorebook"))
    made = await files.import_card(user, card)
    added = await files.upload(user, "PUT", f"/v1/characters/{made['id']}/lorebook", book)
    assert (made["name"], added["entries"]) == ("서린", 2)


@pytest.mark.parametrize("name", ["bookshop", "imported"])
async def test_an_exported_chat_imports_with_its_variants_and_summaries(upgraded, release, name):
    def outline(messages):
        return [
            (each["role"], each["text"], each["variant_count"], each["variant_index"]) for each in messages
        ]

    user = await upgraded.product.admin.new_user()
    chat = await files.imported(await user.new_chat(), release.export(f"{name}.jsonl"))
    recorded = release.answers["haeun"][f"{upgraded.chats[name].path}/messages?limit=200"]
    assert outline(await chat.messages()) == outline(recorded["items"])
    summary = {"bookshop": "#1", "imported": "서린이 자전거를 고쳐 주었다."}[name]
    assert any(summary in text for text in await chat.remembered("detail"))


async def test_first_keys_are_marked_as_what_may_have_been_sent_as_links(upgraded):
    tokens = await upgraded.users["haeun"].all("/v1/me/tokens")
    assert [token["name"] for token in tokens if token["may_be_link"]] == ["first"]


async def test_an_old_payment_is_not_credited_again_after_its_account_is_erased(upgraded, release):
    admin, purchase = upgraded.product.admin, release.manifest["purchase"]["body"]
    await upgraded.users["owen"].delete("/v1/me")
    await upgraded.product.purged(purchase["reference"])
    await admin.post(f"/v1/admin/users/{upgraded.users['mina'].id}/purchases", purchase, status=409)


async def test_the_audit_agrees(upgraded):
    status, output = await gieok("audit", env={"DATABASE_URL": upgraded.product.deployment.database_url})
    assert status == 0, output
    assert "The books agree." in output
