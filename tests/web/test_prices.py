"""Nothing is bought at a higher price than the page showed."""

import pytest
from playwright.async_api import expect

from tests.web.browser import button, choose, deafen, dialog
from tests.web.replies import replies, texts


@pytest.fixture
async def set_price(product):
    usual = {each["reason"]: each["amount"] for each in await product.admin.all("/v1/admin/prices")}
    changed = set()

    async def set_price(reason, amount):
        changed.add(reason)
        await product.admin.put(f"/v1/admin/prices/{reason}", {"amount": amount})

    yield set_price
    for reason in changed & usual.keys():
        await set_price(reason, usual[reason])


async def test_a_price_that_rose_unseen_is_shown_and_not_charged(
    product, context, user, chat, enter, set_price
):
    replies(product, "At last.")
    await deafen(context)
    balance, room = await user.balance(), await enter(chat)
    page = room.page
    await expect(page.locator(".cost")).to_contain_text("1 gem a reply")
    await set_price("chat_message", 4)
    await room.send("How much?")
    await expect(room.notice).to_contain_text("The price is now 4 gems")
    await expect(page.locator(".cost")).to_contain_text("4 gems a reply")
    await expect(room.field).to_have_value("How much?")
    assert await user.balance() == balance
    await room.field.press("Enter")
    await room.shows("How much?", "At last.")

    await choose(page, button(page, "Chat actions"), "Start over")
    await expect(dialog(page)).to_be_visible()
    await set_price("reset", 3)
    await button(dialog(page), "Start over").click()
    await expect(dialog(page)).to_contain_text("The price is now 3 gems")
    assert await texts(chat) == ["How much?", "At last."]
    await button(dialog(page), "Start over 3 gems").click()
    await expect(room.rows).to_have_count(0)
    assert await user.balance() == balance - 4 - 3


async def test_a_price_and_a_grant_show_at_once(product, user, chat, enter, set_price):
    balance, room = await user.balance(), await enter(chat)
    cost = room.page.locator(".cost")
    await expect(cost).to_contain_text("1 gem a reply")
    for price in (2, 400):
        await set_price("chat_message", price)
        await expect(cost).to_contain_text(f"{price} gems a reply")
    await expect(room.notice).to_contain_text("A reply now costs 400 gems")
    await product.admin.post(f"/v1/admin/users/{user.id}/grants", {"kind": "free", "amount": 500})
    await expect(cost.locator(".gems")).to_have_text(f"{balance + 500:,}")


async def test_a_summary_model_is_paid_for_only_at_a_price_that_was_accepted(
    product, context, user, chat, enter, set_price
):
    await set_price("summary_page", 2)
    model = {"name": "Careful", "spec": "openai:fake", "price_reason": "summary_page"}
    await product.admin.put("/v1/admin/summary-models/careful", model)
    path = f"/v1/characters/{chat.character_id}/settings"
    await user.put(path, {"summary_model": "careful"})
    await set_price("summary_page", 5)
    await deafen(context)
    room = await enter(chat)
    await room.memory.get_by_role("tab", name="Settings").click()
    await expect(room.memory).to_contain_text("at 2 gems, and it now costs 5. The free model summarizes")

    await room.memory.get_by_label("What to pay attention to").fill("Who has the map")
    await room.memory.get_by_label("Accept the new price").check()
    await set_price("summary_page", 9)
    await button(room.memory, "Save").click()
    await expect(room.memory).to_contain_text("it now costs 9")
    assert (await user.get(path))["summary_price"] == 2
    await room.memory.get_by_label("Accept the new price").check()
    await button(room.memory, "Save").click()
    await expect(room.memory).not_to_contain_text("it now costs")
    settings = await user.get(path)
    assert (settings["summary_price"], settings["chosen"]["guideline"]) == (9, "Who has the map")
    await product.admin.delete("/v1/admin/summary-models/careful")
