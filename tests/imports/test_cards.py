import json
import zipfile
from io import BytesIO

import pytest
from PIL import Image

from tests.imports.files import (
    book,
    card,
    charx,
    download,
    dumps,
    entry,
    image,
    import_card,
    jsonl,
    png,
    said,
    upload,
)

ICON = {"type": "icon", "name": "main", "uri": "embeded://assets/main.png", "ext": "png"}
V3 = card("chara_card_v3", description="바리스타", assets=[ICON])
CHARX = charx({"card.json": dumps(V3), "assets/main.png": image()})
V2 = card(description="바리스타")


@pytest.mark.parametrize(
    ("content", "has_avatar"),
    [
        (dumps({"name": "루나", "description": "바리스타"}), False),
        (dumps({"name": "stale", **V2}), False),
        (png(chara=V2), True),
        (png(b"zTXt", Chara=V2), True),
        (png(b"iTXt", CCV3=card("chara_card_v3", description="바리스타"), chara=card(name="old")), True),
        (CHARX, True),
        (image("JPEG") + CHARX, True),
    ],
    ids=["v1", "v2", "tEXt", "zTXt", "iTXt", "charx", "jpeg"],
)
async def test_a_card_is_told_by_its_content(user, content, has_avatar):
    made = await import_card(user, content)
    character = await user.get(f"/v1/characters/{made['id']}")
    assert (made["name"], made["warnings"], character["description"]) == ("루나", [], "바리스타")
    assert bool(character["avatar"]) == has_avatar


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 422, "empty"),
        (b'{\n"name": "a",\n"description": }', 422, "Line 3"),
        ('{"name": "루나"}'.encode("cp949"), 422, "UTF-8"),
        (b'{"name": "a-package", "version": "1"}', 422, "not a character card"),
        (dumps(card(name=" ")), 422, "name"),
        (dumps(card(first_mes=["hi"])), 422, "first_mes must be text"),
        (dumps(book(entry(["a"], "b"))), 422, "/lorebook"),
        (jsonl(said("hi")), 422, "/conversations/import"),
        (image(), 422, "no character card"),
        (png(chara=V2)[:-30], 422, "cut short"),
        (CHARX[:-30], 422, "damaged"),
        (charx({"card.json": dumps(V2)}, zipfile.ZIP_BZIP2), 422, "deflated"),
        (b"[" * 100_000, 422, "nested"),
        (charx({"card.json": b" " * 17 * 2**20}), 413, "16 MB"),
        (dumps(card(character_book=book(entry(["/((a{999}){999}){999}/"], "b")))), 413, "patterns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_broken_card_names_its_cause_and_imports_nothing(user, content, status, cause):
    assert cause in (await import_card(user, content, status=status))["detail"]
    assert await user.all("/v1/characters", mine=True) == []


async def test_a_good_card_in_a_form_is_not_called_broken(user):
    form = {"file": ("luna.png", png(chara=V2))}
    response = await user.http.post("/v1/characters/import", files=form, headers=user.headers())
    assert (response.status_code, "--data-binary" in response.json()["detail"]) == (415, True)


async def test_a_file_of_another_kind_says_which(user):
    problem = await import_card(user, jsonl(said("hi")), status=422)
    assert (problem["code"], problem["kind"]) == ("wrong_kind", "chat")


async def test_what_is_not_understood_is_listed(user):
    made = await import_card(
        user,
        card(
            "chara_card_v3",
            description="{{getvar::mood}} {{char}}",
            extensions={"regex_scripts": [{}]},
            assets=[{**ICON, "uri": "https://example.invalid/a.png"}, {"type": "emotion", "name": "joy"}],
            character_book=book(entry(["/(/"], "@@role user\nb", extensions={"sticky": 2})),
        ),
    )
    for named in ("{{getvar}}", "regex_scripts", "never fetched", "joy", "@@role", "sticky", "valid pattern"):
        assert named in " ".join(made["warnings"])


async def test_an_import_is_private_and_happens_once(product, user):
    made = await import_card(user, png(chara=card(published=True)), key="k")
    assert await import_card(user, png(chara=card(published=True)), key="k") == made
    path, other = f"/v1/characters/{made['id']}", await product.admin.new_user()
    await upload(user, "PUT", f"{path}/lorebook", dumps(book(entry(["a"], "a secret"))))
    await other.get(f"{path}/avatar", status=404)

    await user.patch(path, {"published": True})
    await download(other, f"{path}/avatar")
    await other.get(f"{path}/export", status=404)
    await other.get(f"{path}/lorebook", status=404)
    for part, content in (("avatar", image()), ("lorebook", dumps(book()))):
        await upload(other, "PUT", f"{path}/{part}", content, status=404)
        await other.delete(f"{path}/{part}", status=404)
    await user.delete(path)
    assert not await product.tables_with("a secret")


@pytest.mark.parametrize("form", ["json", "png"])
async def test_an_export_has_unknown_fields_and_later_edits(user, form):
    lore = book(entry(["a"], "b", odd=3, extensions={"odd": 4}), odd=2, extensions={})
    written = {"odd": 0, "description": "old", **card(description="old", odd=[1], character_book=lore)}
    path = f"/v1/characters/{(await import_card(user, written))['id']}"
    await user.patch(path, {"description": "new"})
    again = await import_card(user, (await download(user, f"{path}/export", format=form)).content)
    exported = await user.get(f"/v1/characters/{again['id']}/export")
    assert (exported["odd"], exported["data"]["odd"], exported["data"]["character_book"]) == (0, [1], lore)
    assert exported["description"] == exported["data"]["description"] == "new"


async def test_a_character_made_here_survives_a_card_and_other_programs_see_its_profile(user):
    profile = {"backstory": "Born at sea.", "traits": ["kind"], "personality": "Calm."}
    draft = {"name": "a/b\r\n", "tagline": "t", "description": "d", "character_note": "n", "profile": profile}
    made = await user.post("/v1/characters", draft)
    exported = await download(user, f"/v1/characters/{made['id']}/export")
    assert exported.headers["content-disposition"] == "attachment; filename*=UTF-8''a%20b.json"
    assert "Born at sea." in json.loads(exported.content)["data"]["description"]
    again = await import_card(user, exported.content)
    assert await user.get(f"/v1/characters/{again['id']}") == made | {"id": again["id"]}


async def test_an_avatar_is_only_pixels(user, chat):
    path = f"/v1/characters/{chat.character_id}/avatar"
    await upload(user, "PUT", path, b"<svg xmlns='http://www.w3.org/2000/svg'/>", status=422)
    await upload(user, "PUT", path, image("JPEG", (3000, 1500), comment=b"<script>") + b"<script>")
    served = await download(user, path)
    assert (served.headers["content-type"], b"<script>" in served.content) == ("image/webp", False)
    assert served.headers["x-content-type-options"] == "nosniff"
    assert Image.open(BytesIO(served.content)).size == (1024, 512)

    version = (await upload(user, "PUT", path, png(chara=V2)))["avatar"]
    assert [each["avatar"] for each in await user.all("/v1/characters", mine=True)] == [version]
    await user.delete(path)
    await user.get(path, status=404)


async def test_a_card_shapes_the_prompt_under_the_operators_rules(product, user):
    written = card(
        nickname="달",
        system_prompt="{{original}} SYSTEM",
        description="{{char}}는 <USER>를 안다. {{// hush}}",
        scenario="SCENARIO",
        mes_example="<START>\n{{user}}: EXAMPLE",
        post_history_instructions="CLOSING",
        creator_notes="NOTES",
        extensions={"depth_prompt": {"prompt": "REMINDER"}},
        character_book=book(
            entry([], "BEFORE", constant=True, position="before_char"),
            entry(["모찌"], "AFTER", position="after_char"),
            entry(["모찌"], "@@depth 2\nDEEP"),
            entry(["두부"], "SILENT"),
        ),
    )
    chat = await user.new_chat((await import_card(user, written))["id"])
    await chat.say("모찌가 {{char}}를 불러")
    order = [
        "from the operator",
        "SYSTEM",
        "BEFORE",
        "달은 하은을 안다.",
        "SCENARIO",
        "하은: EXAMPLE",
        "AFTER",
    ]
    order += ["DEEP", "REMINDER", "모찌가 {{char}}를 불러", "CLOSING"]
    assert sorted(order, key=product.prompt.index) == order
    assert not [word for word in ("SILENT", "NOTES", "hush", "@@", "original") if word in product.prompt]


async def test_lore_at_a_depth_leaves_the_cached_prefix_alone(product, user):
    lore = book(entry(["모찌"], "DEEP", extensions={"position": 4}))
    written = card(description="{{pick:a,b,c,d,e,f}}", character_book=lore)
    chat = await user.new_chat((await import_card(user, written))["id"])
    for text in ("안녕", "모찌", "그래"):
        await chat.say(text)
    calls = product.fake.replies
    assert ["DEEP" in call.lines[-1][1] for call in calls] == [False, True, False]
    assert len({call.system for call in calls}) == 1
    assert calls[2].lines[:2] == calls[1].lines[:2]


async def test_alternate_greetings_are_variants_also_for_a_character_made_here(user):
    chat = await user.new_chat(greeting="{{user}}야, 안녕", alternate_greetings=[" ", "난 {{char}}이야"])
    (greeting,) = await chat.messages()
    variants = await user.all(f"{chat.path}/messages/{greeting['id']}/variants")
    assert [each["text"] for each in variants] == ["하은아, 안녕", "난 루나야"]


async def test_a_stand_alone_lorebook_joins_the_cards_own(product, user):
    made = await import_card(user, card(character_book=book(entry(["cat"], "OWN"))))
    chat, path = await user.new_chat(made["id"]), f"/v1/characters/{made['id']}/lorebook"
    entries = {
        "0": {"uid": 0, "key": ["cat"], "keysecondary": [], "selective": True, "content": "WORLD"},
        "1": {"uid": 1, "key": ["cat"], "content": "OFF", "disable": True},
    }

    async def shown():
        await chat.say("A CAT")
        return [word for word in ("OWN", "WORLD", "OFF") if word in product.prompt]

    assert await shown() == ["OWN"]
    for _ in range(2):
        assert (await upload(user, "PUT", path, dumps({"entries": entries})))["entries"] == 3
    assert await shown() == ["OWN", "WORLD"]
    await upload(user, "PUT", path, dumps({"entries": entries}), replace=True)
    assert await shown() == ["WORLD"]
    saved = (await download(user, path)).content
    await user.delete(path)
    assert await shown() == []
    await upload(user, "PUT", path, saved)
    assert await shown() == ["WORLD"]


async def test_a_lorebook_cannot_outgrow_its_limit_by_additions(user, chat):
    path = f"/v1/characters/{chat.character_id}/lorebook"
    first, second = (dumps(book(entry(["a"], text, comment="x" * 9 * 2**20))) for text in ("one", "two"))
    await upload(user, "PUT", path, first)
    assert "16 MB" in (await upload(user, "PUT", path, second, status=413))["detail"]
    assert (await download(user, path)).json() == json.loads(first)


async def test_a_huge_card_is_told_within_the_budget(product, user):
    examples = "".join(f"<START>\nE{number}E {'말' * 900}" for number in range(50))
    made = await import_card(user, card(description="가" * 90_000, scenario="SHORT", mes_example=examples))
    assert len(made["warnings"]) == 2
    await (await user.new_chat(made["id"])).say("hi")
    assert [word in product.prompt for word in ("SHORT", "E1E", "E2E")] == [True, True, False]
    assert 15_000 < product.prompt.count("가") <= 16_000
