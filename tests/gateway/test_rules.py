"""The operator's rules open every prompt, and change by version."""

import pytest

from gieok_gateway.catalog.rules.schemas import STYLE_HEADING
from gieok_gateway.catalog.rules.versions import RuleVersions

RULES = "/v1/admin/rules"


@pytest.fixture
async def before(product):
    yield (rules := await product.admin.get(RULES))
    await product.admin.put(RULES, {"safety": rules["safety"], "style": rules["style"]})


async def test_only_the_style_is_given_as_something_that_a_card_may_override(product, user):
    await (await user.new_chat(system_prompt="Never use asterisks.")).say("Hi")
    safety, style = product.fake.replies[-1].system.split(STYLE_HEADING)
    assert ("minors" in safety, "asterisks" in safety) == (True, False)
    assert style.index("*asterisks*") < style.index("Never invent a shared past") < style.index("Never use")


async def test_saved_rules_are_in_force_at_once_and_every_version_is_kept(product, chat, before):
    first = await product.admin.put(
        RULES, {"safety": "Be kind.", "style": "Rhyme.", "version": before["version"]}
    )
    await chat.say("Hi")
    assert product.prompt.startswith(f"Be kind.\n\n{STYLE_HEADING}\nRhyme.\n\n# ")
    assert await product.admin.put(RULES, {"safety": "Be kind.", "style": "Rhyme."}) == first
    stale = {"safety": "Be brief.", "style": "", "version": before["version"]}
    assert (await product.admin.put(RULES, stale, status=409))["code"] == "rules_changed"
    await product.admin.put(RULES, {"safety": " ", "style": ""}, status=422)
    versions = await product.admin.all(f"{RULES}/versions", limit=1)
    assert versions[:2] == [first, before]
    assert [each["version"] for each in versions] == list(range(first["version"], -1, -1))


async def test_the_operators_file_is_the_whole_of_the_first_version(product, tmp_path):
    (file := tmp_path / "rules.txt").write_text("﻿Be kind.\n", encoding="utf-8")
    async with product.services["chat-gateway"].runtime.database.connection() as db:
        [first] = await RuleVersions(file).newest(db, 1, before=1)
    assert first.text == "Be kind."
