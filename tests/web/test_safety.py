import re

import pytest
from playwright.async_api import Error, expect

from gieok_gateway.http.web.assets import FOLDER
from tests.web.browser import IMPORT, Room, button, dialog, signed_in

MARKUP = "<img src=x onerror=alert(1)><i id=made>x</i>"


async def test_markup_in_a_name_a_message_or_a_memory_stays_text(product, context):
    user = await product.admin.new_user(MARKUP)
    chat = await user.new_chat(name=MARKUP, tagline=MARKUP, description=MARKUP, greeting=MARKUP)
    await user.post(f"{chat.path}/memory/blocks", {"kind": "fact", "text": MARKUP})
    product.fake.reply = lambda _: (
        f"{MARKUP} ![cat](https://example.invalid/cat.png) [go](javascript:alert(1))"
    )
    room = await Room.of(page := await signed_in(context, user, f"/chats/{chat.id}"))
    await room.send(MARKUP)
    await room.shows(MARKUP, MARKUP, f"{MARKUP} [Image: cat] [go](javascript:alert(1))")
    await expect(room.texts.locator("a")).to_have_attribute("href", "https://example.invalid/cat.png")
    await expect(room.memory.locator(".block-text")).to_have_text(MARKUP)
    for path in (f"/chats/{chat.id}", "/", f"/characters/{chat.character_id}", "/me"):
        await page.goto(f"/#{path}")
        await expect(page.locator("main")).to_contain_text(MARKUP)
        await expect(page.locator("#made, main img")).to_have_count(0)


async def test_the_browser_itself_refuses_markup_from_a_string(product, browser):
    page = await browser.new_page()
    response = await page.goto(product.url)
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    with pytest.raises(Error, match="TrustedHTML"):
        await page.evaluate("document.body.innerHTML = '<b>made</b>'")
    await page.close()


async def test_files_are_kept_for_good_only_under_their_own_version(product):
    http = product.admin.http
    page = await http.get("/")
    script = re.search(r'src="(/static/\w+/main\.js)"', page.text)[1]
    assert page.headers["cache-control"] == "no-cache"
    assert "immutable" in (await http.get(script)).headers["cache-control"]
    assert (await http.get("/static/older/main.js")).headers["cache-control"] == "no-cache"
    assert (await http.get(script.replace("main.js", "%2e%2e/routes.py"))).status_code == 404


async def test_someone_elses_link_does_not_replace_a_user_unasked(product, context, user):
    stranger = await product.admin.new_user("Stranger")
    page = await signed_in(context, user)
    await page.goto(f"/#token={stranger.token}")
    await expect(dialog(page)).to_contain_text("someone else: Stranger")
    await button(page, "Cancel").click()
    await page.get_by_role("link", name="Me", exact=True).click()
    await expect(page.locator(".row strong").first).to_have_text("하은")


async def test_every_word_that_a_view_uses_is_in_its_table_and_none_is_unused(context):
    page = await context.new_page()
    await page.goto("/")
    sources = {path: path.read_text(encoding="utf-8") for path in FOLDER.rglob("*.js")}
    for table in (FOLDER / "words").iterdir():
        module = await page.evaluate_handle(IMPORT, f"words/{table.name}")
        used = {
            word
            for source in sources.values()
            for name in re.findall(rf'import (\w+)\b.* from ".*words/{table.name}"', source)
            for word in re.findall(rf"(?<![\w./\"]){name}\.(\w+)", source)
        }
        assert used == set(await module.evaluate("(table) => Object.keys(table.default)")), table.name
