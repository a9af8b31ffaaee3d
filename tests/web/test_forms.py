"""A form loses nothing that was typed, and changes nothing that its user did not."""

from playwright.async_api import expect

from tests.web.browser import button, choose, dialog, signed_in
from tests.web.replies import replies, texts


async def test_an_edit_left_open_does_not_replace_a_newer_variant_unseen(product, chat, enter):
    replies(product, "First try.", "Second try.")
    await chat.say("Hi")
    room = await enter(chat)
    page = room.page
    await room.act("First try.", "Edit")
    await dialog(page).get_by_label("Message").fill("My wording.")
    await chat.regenerate()
    await button(page, "Save").click()
    await expect(dialog(page)).to_contain_text("It now readsSecond try.")
    await expect(dialog(page).get_by_label("Message")).to_have_value("My wording.")
    assert await texts(chat) == ["Hi", "Second try."]
    await page.get_by_label("Replace it with my text").check()
    await button(page, "Save").click()
    await room.shows("Hi", "My wording.")


async def test_an_edit_waits_as_long_as_the_server_may_queue_and_pace_it(product, context, chat, enter):
    replies(product, "First try.")
    await chat.say("Hi")
    await context.clock.install()
    room = await enter(chat)

    async def delay(route):
        await context.clock.fast_forward(80_000)
        await route.continue_()

    await room.page.route("**/messages/*", delay, times=1)
    await room.act("First try.", "Edit")
    await dialog(room.page).get_by_label("Message").fill("My wording.")
    await button(room.page, "Save").click()
    await expect(dialog(room.page)).to_have_count(0)
    await room.shows("Hi", "My wording.")


async def test_a_default_persona_keeps_the_memory_defaults_that_were_just_saved(context, user):
    persona = await user.post("/v1/personas", {"name": "Captain"})
    page = await signed_in(context, user, "/me")
    await button(page.locator(".row", has_text="Memory defaults"), "Change").click()
    await page.get_by_label("What to pay attention to").fill("Who has the map")
    await button(page, "Save").click()
    await expect(button(page, "Use defaults")).to_be_visible()
    await button(page, "Close").click()
    await choose(page, button(page, "More"), "Use by default")
    await expect(page.locator(".row", has_text="Captain").locator(".badge")).to_be_visible()
    chosen = (await user.get("/v1/me/settings"))["chosen"]
    assert chosen == {"guideline": "Who has the map", "persona_id": persona["id"]}
    await expect(page.locator(".row", has_text="Storage")).to_contain_text("MiB in use")


async def test_a_character_with_a_damaged_picture_is_not_made(context, user):
    page = await signed_in(context, user, "/characters/new")
    await page.get_by_label("Name", exact=True).fill("Old Tom")
    await page.get_by_role("switch", name="Publish Everyone").check()
    async with page.expect_file_chooser() as chooser:
        await button(page, "Choose a picture").click()
    await (await chooser.value).set_files(
        {"name": "t.png", "mimeType": "image/png", "buffer": b"not a picture"}
    )
    await button(page, "Save").click()
    await expect(page.locator(".form-error")).to_contain_text("damaged")
    assert await user.all("/v1/characters", mine=True) == []

    await button(page, "Remove").click()
    await button(page, "Save").click()
    await expect(page.locator(".profile")).to_contain_text("Public")
    (made,) = await user.all("/v1/characters", mine=True)

    # An editor that was left open does not publish the character again.
    await choose(page, button(page, "More"), "Edit")
    await page.get_by_label("In one line").fill("Keeps a lighthouse")
    await user.patch(f"/v1/characters/{made['id']}", {"published": False})
    await button(page, "Save").click()
    await expect(page.locator(".profile")).to_contain_text("Keeps a lighthouse")
    await expect(page.locator(".profile")).to_contain_text("Private")


async def test_the_character_editor_asks_before_a_link_back_or_a_reload_takes_its_text(context, user):
    page = await signed_in(context, user, "/characters/new")
    field = page.get_by_label("Description")
    await field.fill("A long story")
    for leave in (page.get_by_role("link", name="Wallet").click, page.go_back):
        await leave()
        await button(page, "Keep editing").click()
        await expect(page).to_have_url("/#/characters/new")
        await expect(field).to_have_value("A long story")

    async with page.expect_event("dialog") as question:
        await page.evaluate("setTimeout(() => location.reload())")
    await (await question.value).dismiss()
    await expect(field).to_have_value("A long story")

    await page.go_back()
    await button(page, "Discard").click()
    await expect(page.get_by_role("searchbox")).to_be_visible()


async def test_memory_settings_and_dialogs_ask_before_they_lose_their_text(chat, enter):
    room = await enter(chat)
    page, notes = room.page, room.memory.get_by_role("tab", name="Notes")
    await room.memory.get_by_role("tab", name="Settings").click()
    field = page.get_by_label("What to pay attention to")
    await field.fill("Who has the map")
    for way_out in (notes, button(room.memory, "Close"), page.get_by_role("link", name="Wallet")):
        await way_out.click()
        await button(page, "Keep editing").click()
        await expect(field).to_have_value("Who has the map")
    await page.set_viewport_size({"width": 800, "height": 800})
    await expect(room.memory).to_be_hidden()
    await button(page, "Memory").click()
    await expect(field).to_have_value("Who has the map")
    await notes.click()
    await button(page, "Discard").click()

    await button(room.memory, "Add").click()
    await page.get_by_label("What to remember").fill("Likes rain")
    await page.keyboard.press("Escape")
    await button(page, "Keep editing").click()
    await button(dialog(page), "Add").click()
    await expect(room.memory.locator(".block-text")).to_have_text(["Likes rain"])
