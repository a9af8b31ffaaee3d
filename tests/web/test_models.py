"""Choosing a model in a chat, and managing models and rules as an admin."""

import asyncio

from playwright.async_api import expect

from tests.access.support import unique
from tests.support.fake_model import Status
from tests.web.browser import button, choose, dialog, signed_in


async def test_a_model_is_chosen_at_its_price_and_a_fallback_is_named(product, user, chat, enter, offer):
    spare = await offer(name="Spare")
    main = await offer(name="Grand", price=4, fallback=[spare])
    room, go_on = await enter(chat), asyncio.Event()
    await choose(room.page, button(room.page, "Chat actions"), "Model and replies")
    await dialog(room.page).get_by_role("radio", name="Grand 4 gems a reply").check()
    await dialog(room.page).get_by_label("Temperature").select_option("0.5")
    await dialog(room.page).get_by_label("Reply length").select_option("Short")
    await button(dialog(room.page), "Save").click()
    await expect(room.page.locator(".cost")).to_contain_text("4 gems a reply")

    async def thinking():
        yield "She seems tired."
        await go_on.wait()
        yield "</think>Good evening."

    product.fake.reply = lambda call: Status(503) if call.model == main else thinking()
    await room.send("Hi")
    await expect(room.pending).to_contain_text("She seems tired.")
    go_on.set()
    await room.shows("Hi", "Good evening.")
    await expect(room.rows.last).to_contain_text("so Spare wrote this")
    assert [(call.body["temperature"], call.max_tokens) for call in product.fake.replies] == [(0.5, 150)] * 2


async def test_an_admin_adds_and_tests_a_model_and_changes_the_rules(product, context):
    model_id, rules = unique("m").lower(), await product.admin.get("/v1/admin/rules")
    page = await signed_in(context, await product.admin.new_user(admin=True), "/admin?tab=models")
    await button(page, "Add").first.click()
    for label, text in {"ID": model_id, "Name": "Locked", "Model": "openai:locked"}.items():
        await dialog(page).get_by_label(label, exact=True).fill(text)
    await button(dialog(page), "Save").click()
    product.fake.reply = lambda call: Status(401)
    await button(page, "Test: Locked").click()
    await expect(dialog(page)).to_contain_text("Check the key")
    await button(dialog(page), "Close").click()
    await page.get_by_role("tab", name="Health").click()
    await expect(page.locator(".row", has_text="Locked")).to_contain_text("refused the API key")
    await expect(page.get_by_text("Needs attention")).to_be_visible()
    await product.admin.delete(f"/v1/admin/chat-models/{model_id}")

    await page.get_by_role("tab", name="Rules").click()
    await page.get_by_label("Default style").fill("Rhyme.")
    await button(page, "Save").click()
    await button(page, f"View: Version {rules['version']}").click()
    assert (await product.admin.get("/v1/admin/rules"))["style"] == "Rhyme."
    await button(dialog(page), "Go back to this").click()
    await expect(page.locator(".card").get_by_label("Default style")).to_have_value(rules["style"])
