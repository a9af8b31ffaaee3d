"""Characters, personas, settings and affinity."""

import unicodedata

from tests.support.api import Chat


async def test_a_new_installation_has_a_korean_and_an_english_starter(product, user):
    starters = {each["name"]: each["id"] for each in await user.all("/v1/characters", mine=False)}
    assert {"해원", "Ines Marlowe"} <= set(starters)
    chat = await user.new_chat(starters["해원"])
    await chat.say("안녕하세요")
    assert ("분실물 보관소" in product.prompt, [each["role"] for each in await chat.messages()]) == (
        True,
        ["assistant", "user", "assistant"],
    )


async def test_a_character_is_private_until_published_and_a_chat_never_changes_it(product, user):
    profile = {"flaw": "Stubborn", "traits": ["brave", "tidy"], "safety_rules": "No gore"}
    made = await user.post(
        "/v1/characters", {"name": "Rook", "audience": "female_oriented", "profile": profile}
    )
    path, other = f"/v1/characters/{made['id']}", await product.admin.new_user()
    await other.get(path, status=404)
    await other.post("/v1/conversations", {"character_id": made["id"]}, status=404)
    published = await user.patch(path, {"published": True})
    await other.patch(path, {"name": "Mine"}, status=404)
    found = [
        await other.all("/v1/characters", search="rook", audience=each)
        for each in ("female_oriented", "male_oriented")
    ]
    assert [len(each) for each in found] == [1, 0]

    chat = await other.new_chat(made["id"])
    await chat.load("FEEL +5 FACT cat=mochi", turns=5)
    await chat.settled()
    await chat.say("Hello")
    assert all(text in product.prompt for text in ("Stubborn", "brave, tidy", "No gore"))
    assert await user.get(path) == published == {**made, "published": True}

    await user.delete(path)
    assert (await chat.say("Hello?", status=409))["code"] == "character_unavailable"
    assert len(await chat.messages()) == 12


async def test_a_search_finds_hangul_however_it_is_typed(product):
    name, typed = "해솔", unicodedata.normalize("NFD", "해솔")
    user = await product.admin.new_user(name)
    await user.post("/v1/characters", {"name": name})
    assert [each["name"] for each in await user.all("/v1/characters", search=typed)] == [name]
    assert [each["id"] for each in await product.admin.all("/v1/admin/users", search=typed)] == [user.id]


async def test_a_character_is_not_deleted_from_under_its_owners_conversations(user, chat):
    refusal = await user.delete(f"/v1/characters/{chat.character_id}", status=409)
    assert refusal["code"] == "character_in_use"


async def test_the_operator_orders_the_featured_list(product, user):
    ids = [
        (await user.post("/v1/characters", {"name": name, "published": name != "c"}))["id"] for name in "abc"
    ]
    await product.admin.put("/v1/admin/featured", {"character_ids": ids}, status=422)
    await product.admin.put("/v1/admin/featured", {"character_ids": ids[:2]})
    assert [each["name"] for each in await user.all("/v1/characters", limit=1)][:2] == ["a", "b"]
    await product.admin.post(f"/v1/admin/characters/{ids[0]}/unpublish")
    assert [each["name"] for each in await user.all("/v1/characters", featured=True)] == ["b"]


async def test_a_characters_settings_fall_back_to_the_users_defaults(product, user, chat):
    persona = await user.post("/v1/personas", {"name": "Captain", "description": "A retired pilot."})
    await user.put(
        "/v1/me/settings", {"start_affinity_level": 3, "growth_preset": "slow", "persona_id": persona["id"]}
    )
    settings = await user.put(f"/v1/characters/{chat.character_id}/settings", {"growth_preset": "fast"})
    assert (settings["chosen"], settings["effective"]["start_affinity_level"]) == (
        {"growth_preset": "fast"},
        3,
    )
    assert (await chat.say("Hello"))["reply"]["affinity"] == {"score": 40, "level": 3}
    assert all(text in product.prompt for text in ("Captain", "A retired pilot.", "matters a good deal"))
    for _ in range(2):
        await chat.load("FEEL +5", turns=5)
    await chat.settled()
    assert (await chat.say("Hello"))["reply"]["affinity"] == {"score": 60, "level": 4}
    assert "more than almost anyone" in product.prompt
    await user.delete(f"/v1/personas/{persona['id']}")
    assert (await user.get("/v1/me/settings"))["effective"]["persona_id"] is None


async def test_renaming_a_persona_keeps_its_description(user):
    persona = await user.post("/v1/personas", {"name": "Captain", "description": "A retired pilot."})
    path = f"/v1/personas/{persona['id']}"
    assert await user.put(path, {"name": "Major"}) == persona | {"name": "Major"}
    assert (await user.put(path, {"name": "Major", "description": ""}))["description"] == ""


async def test_settings_outside_their_range_are_refused(user):
    for name, value in (
        ("summary_interval", 4),
        ("summary_interval", 101),
        ("characters_per_turn", 9),
        ("intervall", 5),
    ):
        assert (await user.put("/v1/me/settings", {name: value}, status=422))["errors"][0]["field"] == name


async def test_messages_page_in_either_order_and_from_any_message(user, chat):
    await chat.load(*"abc")
    ids = [each["id"] for each in await chat.messages()]

    async def listed(**params):
        return [each["id"] for each in await user.all(f"{chat.path}/messages", limit=2, **params)]

    assert (len(ids), await listed(), await listed(order="newest")) == (6, ids, ids[::-1])
    assert (await listed(start=ids[3]), await listed(start=ids[3], order="newest")) == (ids[3:], ids[3::-1])


async def test_a_repeated_request_creates_once(user, chat):
    history = {"messages": [{"role": "assistant", "text": "Hi", "at": "2020-01-01T09:00:00+09:00"}]}
    for path, body in (
        ("/v1/characters", {"name": "A"}),
        ("/v1/conversations", {"character_id": chat.character_id}),
        (f"{chat.path}/history", history),
        (f"{chat.path}/fork", {}),
    ):
        assert await user.post(path, body, key="k") == await user.post(path, body, key="k")
    conversations = [Chat(user, each["id"], None) for each in await user.all("/v1/conversations", limit=1)]
    assert [[each["at"] for each in await one.messages()] for one in conversations] == [
        ["2020-01-01T00:00:00Z"]
    ] * 2 + [[]]
