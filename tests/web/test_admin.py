"""The admin's pages: invitations, grants whose answer is lost, usage and health."""

from playwright.async_api import expect

from tests.access.support import PASSWORD, unique
from tests.support.api import Api
from tests.web.browser import button, choose, device, dialog, signed_in


async def users_page(product, context, name):
    """Shows only the users with that name."""
    page = await signed_in(context, await product.admin.new_user(admin=True), "/admin")
    await page.get_by_role("searchbox").fill(name)
    return page


async def shown_link(page):
    link = await dialog(page).locator("code").inner_text()
    await button(dialog(page), "Close").click()
    return link


async def choose_password(page):
    await dialog(page).get_by_label("Login", exact=True).fill(unique("guest"))
    await dialog(page).get_by_label("New password").fill(PASSWORD)
    await button(dialog(page), "Save").click()
    await expect(page.locator("dialog.dialog")).to_have_count(0)


async def test_a_new_users_link_ends_with_their_password_and_they_stay_signed_in(product, browser, context):
    name = unique("Guest")
    page = await users_page(product, context, name)
    await button(page, "Add").click()
    await dialog(page).get_by_label("Name").fill(name)
    await button(dialog(page), "Add").click()
    first = Api(product.admin.http, (await shown_link(page)).partition("=")[2])
    assert [bool(token["expires_at"]) for token in await first.all("/v1/me/tokens")] == [True]
    await choose(page, button(page.locator(".row", has_text=name), "More"), "New invitation")
    await button(dialog(page), "New invitation").click()
    second = await shown_link(page)
    await first.get("/v1/me", status=401)

    async with device(browser, product.url) as guests:
        guest = await guests.new_page()
        await guest.goto(second)
        await choose_password(guest)
        await Api(product.admin.http, second.partition("=")[2]).get("/v1/me", status=401)
        await guest.goto("/#/me")
        await guest.reload()
        await expect(guest.get_by_text("You sign in as guest")).to_be_visible()


async def test_setting_a_password_offers_to_end_a_link_from_before_invitations(product, context):
    user = await product.admin.new_user()
    await product.deployment.fetch("UPDATE gateway.tokens SET may_be_link = true WHERE user_id = $1", user.id)
    page = await signed_in(context, user, "/me")
    await button(page, "Set").click()
    await expect(dialog(page).get_by_role("switch")).to_be_checked()
    await choose_password(page)
    await user.get("/v1/me", status=401)
    await page.reload()
    await expect(page.get_by_text("You sign in as guest")).to_be_visible()


async def test_a_grant_whose_answer_was_lost_is_made_once_even_after_a_reload(product, context):
    user = await product.admin.new_user(name := unique("Payee"))

    async def lose_answer(route):
        await route.fetch()
        await route.abort()

    async def grant():
        await page.get_by_role("searchbox").fill(name)
        await button(page.locator(".row", has_text=name), "Grant").click()
        await button(dialog(page), "Grant").click()

    page = await users_page(product, context, name)
    await page.route("**/grants", lose_answer, times=1)
    await grant()
    await expect(dialog(page).get_by_role("alert")).not_to_be_empty()
    told = await dialog(page).get_by_role("alert").inner_text()
    for gems in (100, 200):
        await page.reload()
        await grant()
        await expect(page.get_by_text("Granted 100 gems")).to_be_visible()
        assert (await user.get("/v1/wallet"))["by_kind"]["free"] == gems
    assert "isn’t known yet" in told


async def test_usage_and_health_show_what_failed_is_missing_or_waits(product, context):
    admin = await product.admin.new_user(admin=True)
    model = unique("embedder")
    await product.deployment.fetch(
        "INSERT INTO retriever.model_calls (id, user_id, model, input_tokens, output_tokens, failed,"
        " paid, at) SELECT gen_random_uuid(), $1, $2, 5, 0, n = 1, false, now() FROM generate_series(1, 3) n",
        admin.id,
        model,
    )

    async def with_trouble(route):
        answer = await (await route.fetch()).json()
        if "services" in answer:
            answer["services"][0] |= {"unconfirmed": 12, "unconfirmed_age_seconds": 75.2}
        else:
            answer["unreachable"] = ["memory-writer"]
        await route.fulfill(json=answer)

    for path in ("usage?*", "health"):
        await context.route(f"**/v1/admin/{path}", with_trouble)
    page = await signed_in(context, admin, "/admin?tab=usage")
    cells = page.get_by_role("row").filter(has_text=model).locator("> *")
    await expect(cells).to_have_text([f"{model} · embeddings", "3", "1", "15", "0"])
    await expect(page.get_by_text("No answer from memory-writer")).to_be_visible()
    await page.get_by_role("tab", name="Health").click()
    await expect(page.locator(".row").first).to_contain_text("Unconfirmed 12 (oldest 75 s)")
    await context.unroute_all(behavior="ignoreErrors")
