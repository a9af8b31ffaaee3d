"""The page shows private text only to its owner."""

from playwright.async_api import expect

from tests.web.browser import button, choose, device, on_device, signed_in

SECRETS = {"system_prompt": "Never admit to the theft.", "profile": {"backstory": "He stole the lamp."}}


async def test_others_read_a_definition_only_once_its_author_shows_it(product, browser, context, user):
    made = await user.post("/v1/characters", {"name": "Old Tom", "published": True, **SECRETS})
    path = f"/characters/{made['id']}"
    async with device(browser, product.url) as elsewhere:
        reader = await signed_in(elsewhere, await product.admin.new_user("Reader"), f"{path}/edit")
        await expect(reader).to_have_url(f"/#{path}")
        await button(reader, "More").click()
        await expect(reader.get_by_role("menuitem")).to_have_text(["Import a chat"])
        await expect(reader.locator("main")).not_to_contain_text("theft")

        author = await signed_in(context, user, f"{path}/edit")
        await author.get_by_role("switch", name="Show the definition").check()
        await button(author, "Save").click()
        await expect(author.locator(".profile")).to_contain_text("Public")

        await reader.reload()
        await reader.get_by_text("Definition").click()
        await expect(reader.locator(".definition dd")).to_have_text(
            ["He stole the lamp.", "Never admit to the theft."]
        )
        async with reader.expect_download():
            await choose(reader, button(reader, "More"), "Export as JSON")

    await choose(author, button(author, "More"), "Edit")
    await author.get_by_role("switch", name="Show the definition").uncheck()
    await button(author, "Save").click()
    await expect(author.locator(".profile")).to_be_visible()
    assert not (await user.get(f"/v1{path}"))["show_definition"]


async def test_signing_out_clears_typed_and_unconfirmed_text_in_every_tab(chat, enter):
    room, other = await enter(chat), await enter(chat)
    await room.page.route("**/messages", lambda route: route.abort())
    await room.send("secret one")
    await expect(other.field).to_have_value("secret one")
    await other.field.fill("secret two")
    await expect(room.field).to_have_value("secret two")
    await room.page.get_by_role("link", name="Me", exact=True).click()
    await button(room.page, "Sign out").click()
    for page in (room.page, other.page):
        await expect(button(page, "Sign in")).to_be_visible()
    assert "secret" not in await on_device(room.page)
