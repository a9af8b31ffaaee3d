from playwright.async_api import expect

from gieok_contracts.base import Service
from tests.imports import files
from tests.support.fake_model import Status
from tests.support.product import product_on
from tests.web.browser import Room, button, choose, device, dialog, signed_in


async def test_a_memory_edited_on_the_page_is_in_force_for_the_next_reply(product, chat, enter):
    await chat.load("FACT cat=mochi", turns=6)
    room = await enter(chat)
    page, actions = room.page, button(room.memory, "Actions for this memory")
    await choose(page, actions, "Edit")
    await page.get_by_label("What to remember").fill("Her cat is Nabi")
    await page.get_by_role("switch", name="Pin").check()
    await button(page, "Save").click()
    await expect(room.memory.locator(".block")).to_contain_text(["Her cat is NabiPinned"])
    await expect(page.locator("dialog.dialog")).to_have_count(0)

    await room.send("What is my cat called?")
    await button(page, "What I remembered").click()
    await expect(dialog(page)).to_contain_text("Her cat is Nabi")
    assert "Her cat is Nabi" in product.prompt
    await page.keyboard.press("Escape")

    await choose(page, actions, "Delete")
    await button(page, "Delete").click()
    await expect(room.memory).to_contain_text("Nothing noted yet")
    assert await chat.remembered() == []


async def test_the_story_unfolds_and_leads_back_to_its_messages(user, chat, enter):
    await chat.load("#1 TURNING confession FEEL +5", turns=80)
    await chat.settled()
    room = await enter(chat)
    page, tab = room.page, lambda name: room.memory.get_by_role("tab", name=name)
    await tab("Story").click()
    await room.memory.get_by_text("10 inside").click()
    await button(room.memory, "They talked: #1").click()
    await dialog(page).get_by_role("button", name="#1 TURNING").click()
    await expect(page.locator(".found")).to_contain_text("#1 TURNING")
    await expect(page.locator(".found")).to_be_in_viewport()

    await tab("Affinity").click()
    await expect(room.memory.get_by_role("img", name="Affinity has gone from 0 to 5")).to_be_visible()
    await expect(room.memory.locator(".mark title")).to_have_text(["confession"])

    await tab("Settings").click()
    await page.get_by_label("Summary interval").fill("20")
    await button(page, "Save").click()
    await expect(button(page, "Use defaults")).to_be_visible()
    assert (await user.get(f"/v1/characters/{chat.character_id}/settings"))["chosen"] == {
        "summary_interval": 20
    }

    await tab("Notes").click()
    await choose(page, button(page, "Memory actions"), "Edit as text")
    await dialog(page).get_by_label("Memory").fill("# fact\nLikes rain\n")
    await button(dialog(page), "Save").click()
    await expect(room.memory.locator(".block-text")).to_have_text(["Likes rain"])
    await choose(page, button(page, "Memory actions"), "Reset memory")
    await button(page, "Reset memory").click()
    await expect(room.memory).to_contain_text("Nothing noted yet")


async def test_deleting_a_message_lets_the_user_keep_or_delete_what_they_made_of_it(user, chat, enter):
    await chat.load("FACT cat=mochi FACT home=busan", turns=5)
    for block in await chat.blocks("fact"):
        await user.patch(f"{chat.path}/memory/blocks/{block['id']}", {"pinned": True})
    room = await enter(chat)
    await room.act("FACT cat", "Delete")
    await dialog(room.page).get_by_role("switch", name="cat is mochi").uncheck()
    await button(dialog(room.page), "Delete").click()
    await expect(room.memory.locator(".block-text")).to_have_text(["home is busan"])


async def test_deleting_a_chat_lets_the_user_delete_what_they_made_of_it(user, chat, enter):
    await chat.load("FACT cat=mochi FACT home=busan", turns=5)
    for block in await chat.blocks("fact"):
        await user.patch(f"{chat.path}/memory/blocks/{block['id']}", {"pinned": True})
    other, page = await chat.another(), (await enter(chat)).page
    await choose(page, button(page, "Chat actions"), "Delete chat")
    await dialog(page).get_by_role("switch", name="cat is mochi").uncheck()
    await button(dialog(page), "Delete").click()
    await expect(page.locator("dialog.dialog")).to_have_count(0)
    assert await other.remembered() == ["home is busan"]


async def test_a_secret_a_refused_pin_and_the_switches_work_on_the_page(user, chat, enter):
    await chat.load("FACT spy=yes", turns=5)
    room = await enter(chat)
    page = room.page
    await choose(page, button(room.memory, "Actions for this memory"), "Edit")
    await page.get_by_label("Who knows").select_option("character")
    await page.get_by_label("What to remember").fill("가" * 6_500)
    await page.get_by_role("switch", name="Pin").check()
    await button(page, "Save").click()
    await expect(dialog(page)).to_contain_text("too long to pin")
    await page.get_by_label("What to remember").fill("A spy")
    await button(page, "Save").click()
    await expect(room.memory.locator(".block")).to_contain_text(["A spyPinnedThey don’t know"])

    await room.memory.get_by_role("tab", name="Settings").click()
    await page.get_by_role("switch", name="Use affinity").uncheck()
    await button(page, "Save").click()
    await expect(page.locator(".affinity-level")).to_be_empty()
    assert (await user.get(f"/v1/characters/{chat.character_id}/settings"))["chosen"] == {"affinity": False}


async def test_an_import_does_not_say_that_all_is_remembered_while_the_model_fails(
    product, user, chat, context
):
    await chat.load("FACT cat=mochi", turns=5)
    await chat.settled()
    file = {"name": "chat.jsonl", "mimeType": "text/plain"}
    file["buffer"] = (await files.download(user, f"{chat.path}/export")).content
    product.fake.structured = lambda _: Status(500)
    page = await signed_in(context, user, "/chats")
    await button(page, "Import").click()
    async with page.expect_file_chooser() as chooser:
        await page.locator(".dropzone").click()
    await (await chooser.value).set_files(file)
    await button(dialog(page), "Next").click()
    await button(dialog(page), "Import").click()
    await expect(dialog(page)).to_contain_text("The model failed to summarize 1 part")
    await expect(dialog(page)).not_to_contain_text("all remembered")
    product.reset_model()
    await expect(dialog(page)).to_contain_text("all remembered")


async def test_the_panel_says_so_while_a_summary_waits_to_be_redone(product, chat, enter):
    product.fake.structured = lambda _: Status(500)
    await chat.load("FACT cat=mochi", turns=6)
    room = await enter(chat)
    await expect(room.memory).to_contain_text("The model failed to summarize 1 part of the story")
    product.reset_model()
    await expect(room.memory.locator(".block-text")).to_contain_text(["mochi"])
    await expect(room.memory).not_to_contain_text("failed to summarize")


async def test_a_reply_says_when_it_had_no_model_or_no_recall(deployment, browser):
    async with (
        product_on(deployment, gateway={"model": "none", "history_tokens": 1000}) as product,
        device(browser, product.url) as context,
    ):
        user = await product.admin.new_user()
        chat = await user.new_chat()
        await chat.load("My umbrella is yellow", turns=80)
        await chat.settled()
        room = await Room.of(await signed_in(context, user, f"/chats/{chat.id}"))
        await room.send("What colour is my umbrella?")
        await expect(room.rows.last).to_contain_text("No model")
        await expect(room.rows.last.locator(".quotes")).to_contain_text("My umbrella is yellow")
        await product.stop(Service.RETRIEVER)
        await room.send("And now?")
        await expect(room.rows.last).to_contain_text("Past messages could not be searched")
