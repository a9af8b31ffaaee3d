import json

import pytest

from gieok_contracts.base import Service
from tests.imports.files import card, download, dumps, import_chat, imported, jsonl, replied, risu, said
from tests.support.services import eventually

SUMMARIZED = risu(
    {"role": "user", "data": "my cat is Mochi", "time": 1_600_000_000_000},
    {"role": "char", "data": "{{user}}는 좋겠다"},
    {"role": "user", "data": "brb", "disabled": True},
    {"role": "user", "data": "it rains", "time": 1_700_000_000_000},
    summaries=[{"text": "READY-MADE", "chatMemos": [None, "m0", "m1"], "isImportant": True}],
)


async def shown(chat):
    fields = ("role", "text", "at", "hidden", "variant_count", "variant_index", "model")
    return [[each[name] for name in fields] for each in await chat.messages()]


async def exported(chat):
    return (await download(chat.user, f"{chat.path}/export")).content


async def test_only_the_selected_and_unhidden_reach_the_prompt(product, chat):
    made = await imported(
        chat,
        jsonl(
            said("HIDDEN", is_system=True),
            replied("EDITED", swipes=["SWIPED", {"message": "STALE"}], swipe_id="1"),
            replied("It rains.", name="System", extra={"type": "narrator"}),
        ),
    )
    assert [row[3:6] for row in await shown(made)] == [[True, 1, 0], [False, 2, 1], [False, 1, 0]]
    await made.say("hello")
    assert "EDITED" in product.prompt
    assert "(Narration) It rains." in product.prompt
    assert not [word for word in ("HIDDEN", "SWIPED", "STALE") if word in product.prompt]


async def test_memory_is_built_over_all_of_it_with_the_calls_that_were_announced(product, chat):
    texts = ["FACT cat=mochi", *(f"talk {number}" for number in range(129))]
    content = jsonl(*(row for text in texts for row in (said(text), replied("I see."))))
    plan = await import_chat(chat, content, dry_run=True)
    assert (plan["id"], plan["messages"], plan["model_calls"]) == (None, 260, 8)
    assert len(await chat.user.all("/v1/conversations")) == 1

    made = await imported(chat, content)
    assert await made.remembered() == ["cat is mochi"]

    async def retold():
        return len(await made.blocks("episode")) == 2

    await eventually(retold)
    assert len(await made.blocks("detail")) + 2 == plan["model_calls"]
    assert await chat.remembered() == []


async def test_a_named_timeline_shares_its_memory(product, user, chat):
    timeline = (await user.get(chat.path))["timeline_id"]
    await chat.say("hello")
    await imported(chat, SUMMARIZED, timeline_id=timeline)
    assert await chat.remembered("detail") == ["READY-MADE"]
    await import_chat(await user.new_chat(), SUMMARIZED, timeline_id=timeline, status=404)

    chat.user = await product.admin.new_user()
    await import_chat(chat, SUMMARIZED, status=404)
    await chat.user.get(f"{chat.path}/export", status=404)


async def test_a_ready_made_summary_follows_its_sources(product, chat):
    made = await imported(chat, SUMMARIZED.replace(b"READY-MADE", b"SOURCED"))
    cat, reply, _, rain = await made.messages()
    assert reply["text"] == "하은은 좋겠다"
    (block,) = await made.blocks("detail")
    assert (block["text"], block["pinned"], block["at"]) == ("SOURCED", True, cat["at"])
    late, early = await made.fork(reply["id"]), await made.fork(cat["id"])
    assert (await late.remembered("detail"), await early.remembered("detail")) == (["SOURCED"], [])

    await chat.user.delete(late.path)
    await made.delete(rain["id"])
    await made.say("hello")
    assert "SOURCED" in product.prompt
    await made.edit(reply["id"], "other words")
    await product.purged("SOURCED")


async def test_narration_stays_marked_when_another_variant_is_selected(product, chat):
    made = await imported(chat, jsonl(said("a"), replied("It rains.", extra={"type": "narrator"})))
    product.fake.reply = lambda call: "It snows."
    await made.regenerate()
    await made.say("hello")
    assert "(Narration) It snows." in product.prompt


async def test_the_latest_running_summary_is_imported(chat):
    rows = said("a", extra={"memory": "OLD"}), replied("b", extra={"memory": "NEW"})
    assert await (await imported(chat, jsonl(*rows))).remembered("detail") == ["NEW"]


async def test_summaries_outlive_a_gateway_that_stops_before_the_writer_has_them(product, chat, monkeypatch):
    monkeypatch.setattr("gieok_gateway.features.chat_files.importer.SUMMARIES_SECONDS", 0)
    async with product.without(Service.WRITER):
        made = await imported(chat, SUMMARIZED, key="k")
        assert (await made.memory())["pending"] > 0
        await product.stop(Service.GATEWAY)
    await product.start(Service.GATEWAY)
    assert await made.remembered("detail") == ["READY-MADE"]
    assert (await imported(chat, SUMMARIZED, key="k")).id == made.id


async def test_a_summary_that_waits_for_the_writer_goes_with_its_sources(product, chat, monkeypatch):
    monkeypatch.setattr("gieok_gateway.features.chat_files.importer.SUMMARIES_SECONDS", 0)
    async with product.without(Service.WRITER):
        made = await imported(chat, SUMMARIZED.replace(b"READY-MADE", b"TOO-LATE"))
        await made.delete((await made.messages())[0]["id"])
    assert await made.remembered("detail") == []
    await product.purged("TOO-LATE")


async def test_no_copy_of_a_text_outlives_its_edit(product, chat):
    extra = {"display_text": "translated OUTLIVED", "odd": ["quoting: my PIN is OUTLIVED"], "kept": 1}
    row = said(
        "my PIN is OUTLIVED", extra=extra, swipes=["my PIN is OUTLIVED"], swipe_info=[{"extra": extra}]
    )
    assert "display_text, odd" in (await import_chat(chat, jsonl(row), dry_run=True))["warnings"][0]
    made = await imported(chat, jsonl(row))
    await made.edit((await made.messages())[0]["id"], "never mind")
    await product.purged("OUTLIVED")
    assert b'"kept":1' in await exported(made)


async def test_an_export_imports_again_after_the_chat_went_on(chat):
    made = await imported(chat, SUMMARIZED, title="비 오는 날")
    await made.say("line\u2028separator")
    await made.regenerate()
    content = await exported(made)
    assert not content.endswith(b"\n")
    again = await imported(chat, content)
    assert await shown(again) == await shown(made)
    assert await again.remembered("detail") == ["READY-MADE"]
    assert (await chat.user.get(again.path))["title"] == "비 오는 날"


async def test_unknown_fields_survive_and_follow_their_swipe(chat):
    infos = [{"extra": {"model": "first"}}, {"extra": {"model": "second"}}]
    row = replied("b", odd=1, swipes=["a", "b"], swipe_id=1, swipe_info=infos, extra={"model": "second"})
    made = await imported(chat, jsonl(row, integrity="x"))
    await chat.user.put(f"{made.path}/messages/{(await made.messages())[0]['id']}/variant", {"index": 0})
    header, written = map(json.loads, (await exported(made)).split(b"\n"))
    assert header["chat_metadata"] == {"integrity": "x"}
    assert written == written | row | {"mes": "a", "swipe_id": 0, "extra": {"model": "first"}}


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (jsonl(said("a")) + b'\n\n{"mes": "cut"\n' + dumps(said("b")), 422, "Line 4"),
        (jsonl(said("a"), {"text": "b"}), 422, "Line 3 is not a message"),
        (jsonl(said("a", is_user="perhaps")), 422, "Line 2: is_user"),
        (jsonl(said("a" * 32_001)), 413, "Line 2"),
        (risu({"role": "user", "data": "a"}, {"role": "?", "data": "b"}), 422, "Message 2"),
        (dumps({"type": "risuAllChats", "data": [{}, {}]}), 422, "2 chats"),
        (dumps(card()), 422, "/characters/import"),
        (b"{}", 422, "not a chat"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_broken_chat_names_its_line_and_imports_nothing(chat, content, status, cause):
    assert cause in (await import_chat(chat, content, status=status))["detail"]
    assert len(await chat.user.all("/v1/conversations")) == 1
