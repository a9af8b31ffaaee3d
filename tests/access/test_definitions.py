"""Only its author reads a published character's definition, unless they show it."""

import pytest

from tests.access.routes import Owner, send
from tests.access.support import export

TEXTS = ("scenario", "examples", "system_prompt", "character_note", "post_history_instructions")
PROFILE = ("personality", "backstory", "motivation", "flaw", "speech_style", "safety_rules")
BOOK = {"entries": [{"keys": ["tower"], "content": "SECRET lore"}]}
DRAFT = {
    "name": "Rook",
    "description": "A keeper.{{// SECRET note}}",
    "greeting": "Hello.{{comment: SECRET {{user}}}}",
    "profile": {"traits": ["tidy"], **{name: f"SECRET {name}" for name in PROFILE}},
    "published": True,
    **{name: f"SECRET {name}" for name in TEXTS},
}


@pytest.fixture
async def path(user):
    path = f"/v1/characters/{(await user.post('/v1/characters', DRAFT))['id']}"
    await user.put(f"{path}/lorebook", BOOK)
    yield path
    await user.delete(path)


async def test_no_route_tells_others_the_definition_but_the_model_gets_it(product, operations, path):
    reader = await Owner.new(product, admin=True)
    chat = await reader.api.new_chat(path.rpartition("/")[2])
    reply = (await chat.say("Tell me of the tower."))["reply"]
    assert all(f"SECRET {name}" in product.prompt for name in (*TEXTS, *PROFILE, "lore"))

    ids = reader.ids | {
        "character_id": chat.character_id,
        "conversation_id": chat.id,
        "message_id": reply["id"],
    }
    told = {
        each.name: await send(reader.api.http, each.request(ids), reader.api.token)
        for each in operations
        if each.method == "GET" and each.path != "/v1/events"
    }
    assert told["get_character"].is_success
    assert [name for name, answer in told.items() if b"SECRET" in answer.content] == []
    assert "SECRET" not in str(await export(reader.api))
    assert await reader.api.all("/v1/characters", search="SECRET") == []


async def test_others_still_read_what_introduces_a_character(product, user, path):
    await user.patch(path, {"alternate_greetings": ["{{random:Hi.{{// SECRET}}}}"]})
    seen = await (await product.admin.new_user()).get(path)
    assert seen["alternate_greetings"] == ["{{random:Hi.}}"]
    assert (seen["description"], seen["greeting"], seen["profile"]["traits"], seen["show_definition"]) == (
        "A keeper.",
        "Hello.",
        ["tidy"],
        False,
    )


async def test_an_author_can_show_the_definition_and_hide_it_again(product, user, path):
    reader = await product.admin.new_user()
    shown = await user.patch(path, {"show_definition": True})
    assert await reader.get(path) == shown | {"mine": False}
    for part in ("export", "lorebook"):
        assert "SECRET lore" in str(await reader.get(f"{path}/{part}"))
    assert (await user.patch(path, {"show_definition": False}))["system_prompt"] == "SECRET system_prompt"
    for part in ("export", "lorebook"):
        await reader.get(f"{path}/{part}", status=404)


async def test_an_imported_cards_description_is_its_definition(product, user):
    card = {"name": "Rook", "description": "SECRET past", "first_mes": "Hello."}
    path = f"/v1/characters/{(await user.post('/v1/characters/import', card))['id']}"
    assert (await user.patch(path, {"published": True}))["description"] == "SECRET past"
    seen = await (await product.admin.new_user()).get(path)
    assert (seen["description"], seen["greeting"]) == ("", "Hello.")
    await user.delete(path)


async def test_the_starters_show_their_definition(user):
    (starter,) = await user.all("/v1/characters", search="Ines Marlowe")
    seen = await user.get(f"/v1/characters/{starter['id']}")
    assert (seen["show_definition"], "Survey Office" in seen["profile"]["backstory"]) == (True, True)
