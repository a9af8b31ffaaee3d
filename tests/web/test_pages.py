import json
import zipfile
from io import BytesIO

from PIL import Image
from playwright.async_api import expect

from tests.web.browser import PHONE, Room, button, choose, device, dialog, signed_in

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


async def downloaded(page, start):
    async with page.expect_download() as download:
        await start
    return await (await download.value).path()


async def test_a_character_is_made_with_a_picture_changed_and_found(context, user):
    Image.new("RGB", (40, 40), "teal").save(picture := BytesIO(), "PNG")
    page = await signed_in(context, user, "/characters/new")
    await page.get_by_label("Name", exact=True).fill("Old Tom")
    async with page.expect_file_chooser() as chooser:
        await button(page, "Choose a picture").click()
    await (await chooser.value).set_files(
        {"name": "t.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    await button(page, "Save").click()
    await expect(page.locator(".profile img")).to_have_js_property("naturalWidth", 40)

    await choose(page, button(page, "More"), "Edit")
    await page.get_by_label("In one line").fill("Keeps a lighthouse")
    await button(page, "Save").click()
    await expect(page.locator(".profile")).to_contain_text("Keeps a lighthouse")
    await page.get_by_role("link", name="Discover").click()
    await page.get_by_role("searchbox").fill("old t")
    await expect(page.locator(".character strong")).to_have_text(["Old Tom"])
    await page.get_by_label("Featured").check()
    await expect(page.locator("main")).to_contain_text("Try another word")
    await page.get_by_label("Mine").check()
    await expect(page.locator(".character strong")).to_have_text(["Old Tom"])


async def test_a_dropped_card_lorebook_and_chat_are_each_told_by_content(context, user):
    page = await signed_in(context, user)
    await page.evaluate(DROP, ["broken.json", "{"])
    await expect(dialog(page).get_by_role("alert")).to_contain_text("Nothing was imported")
    await button(page, "Close").click()
    await expect(dialog(page)).to_have_count(0)

    await page.evaluate(
        DROP, ["a.json", json.dumps({"name": "미르", "description": "용", "first_mes": "안녕"})]
    )
    await button(page, "Meet them").click()
    await expect(page.get_by_role("heading", name="미르")).to_be_visible()

    await page.evaluate(
        DROP, ["b.json", json.dumps({"entries": {"0": {"key": ["산"], "content": "미르의 집"}}})]
    )
    await button(page, "Next").click()
    await expect(dialog(page)).to_contain_text("1 entry")
    await button(page, "Done").click()
    await expect(page.locator(".profile")).to_contain_text("1 lore entry")

    rows = [{"name": "미르", "is_user": n % 2 == 0, "mes": f"line {n}"} for n in range(40)]
    await page.evaluate(DROP, ["c.json", "\n".join(map(json.dumps, [{"user_name": "하은"}, *rows]))])
    await dialog(page).get_by_role("combobox").select_option(label="미르")
    await button(page, "Next").click()
    await expect(dialog(page).locator(".figures div").first).to_have_text("Messages40")
    await expect(dialog(page).locator(".figures div").last).not_to_have_text("Model calls0")
    assert await user.all("/v1/conversations") == []
    await button(dialog(page), "Import").click()
    await expect(dialog(page)).to_contain_text("It’s all remembered.")
    await button(page, "Open the chat").click()
    await expect((await Room.of(page)).texts.last).to_have_text("line 39")

    exported = await downloaded(page, choose(page, button(page, "Chat actions"), "Export"))
    assert json.loads(exported.read_text().splitlines()[-1])["mes"] == "line 39"


async def test_an_account_gets_a_password_a_key_and_an_export_and_is_then_deleted(context, user):
    async def works(token):
        return (await user.http.get("/v1/me", headers={"Authorization": f"Bearer {token}"})).is_success

    page = await signed_in(context, user, "/me")
    await button(page, "Set").click()
    await page.get_by_label("Login").fill(user.id)
    await page.get_by_label("New password").fill("correct horse")
    await button(page, "Save").click()
    await expect(page.locator("main")).to_contain_text(f"You sign in as {user.id}")
    await button(page, "Sign out").click()
    await page.get_by_label("Login").fill(user.id)
    assert await works(user.token), "the link's token is the command line's too"
    await page.get_by_label("Password").fill("wrong horse")
    await button(page, "Sign in").click()
    await expect(page.get_by_role("alert")).to_contain_text("don’t match")
    await page.get_by_label("Password").fill("correct horse")
    await button(page, "Sign in").click()
    await page.get_by_role("link", name="Me", exact=True).click()

    await button(page, "New key").click()
    await dialog(page).get_by_label("Name").fill("Laptop")
    await button(page, "Make key").click()
    assert await works(key := await page.locator(".copyable code").first.inner_text())
    await button(page, "Done").click()
    await button(page.locator(".row", has_text="Laptop"), "Revoke").click()
    await button(dialog(page), "Revoke").click()
    await expect(page.locator("main")).not_to_contain_text("Laptop")
    assert not await works(key)

    assert zipfile.is_zipfile(await downloaded(page, button(page, "Download").click()))
    await button(page, "Delete").click()
    await page.get_by_label("Type your name").fill("하은")
    await button(page, "Delete for good").click()
    await expect(button(page, "Sign in")).to_be_visible()
    assert not await works(user.token)


async def test_an_admin_grants_gems_that_the_wallet_shows_and_sees_the_services(product, context):
    admin = await product.admin.new_user("Keeper of gems", admin=True)
    page = await signed_in(context, admin, "/admin")
    await page.get_by_role("searchbox").fill("Keeper of gems")
    await expect(page.locator(".row")).to_have_count(1)
    await button(page, "Grant").click()
    await page.get_by_role("spinbutton").fill("250")
    await page.get_by_label("Paid gems").check()
    await button(dialog(page), "Grant").click()
    await page.get_by_role("tab", name="Health").click()
    await expect(page.locator(".row > .badge")).to_have_text(["Up"] * 4)
    await page.get_by_role("link", name="Wallet").click()
    await expect(page.locator(".balance-card dl [data-kind=paid] dd")).to_have_text("250")
    await expect(page.locator(".row", has_text="Gift")).to_contain_text("+250")


async def test_every_page_fits_a_small_phone_in_korean(product, browser):
    admin = await product.admin.new_user(admin=True)
    chat = await admin.new_chat(name="아주" * 40, greeting="가" * 300)
    await chat.regenerate()
    tabs = [
        f"/admin?tab={tab}" for tab in ("users", "prices", "models", "rules", "featured", "usage", "health")
    ]
    character = f"/characters/{chat.character_id}"
    small = {**PHONE, "viewport": {"width": 320, "height": 600}}
    async with device(browser, product.url, **small, locale="ko-KR") as context:
        page = await signed_in(context, admin)
        await expect(page.get_by_role("link", name="둘러보기")).to_be_visible()
        for path in (
            "/",
            character,
            f"{character}/edit",
            "/chats",
            f"/chats/{chat.id}",
            "/wallet",
            "/me",
            *tabs,
        ):
            await page.goto(f"/#{path}")
            await expect(page.locator("main .skeleton")).to_have_count(0)
            await expect(page.locator("main .empty[role=alert]")).to_have_count(0)
            assert await page.locator("main").evaluate("main => main.scrollWidth") == 320, path
