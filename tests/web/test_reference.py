"""The `context` fixture fails these tests on a policy violation or a request to another host."""

from playwright.async_api import expect

from tests.web.browser import button, on_device

METHODS = ("get", "post", "put", "patch", "delete")


async def test_the_reference_shows_every_operation_and_calls_them_with_a_token(product, context):
    user, document = await product.admin.new_user(), await product.admin.get("/openapi.json")
    page = await context.new_page()
    await page.goto("/docs")
    operations = [each for methods in document["paths"].values() for each in methods if each in METHODS]
    await expect(page.locator(".opblock")).to_have_count(len(operations))

    await button(page, "Authorize").click()
    await page.locator(".modal-ux input").fill(user.token)
    await button(page, "Apply credentials").click()
    await page.locator(".modal-ux .btn-done").click()
    me = page.locator(".opblock-get", has=page.locator('[data-path="/v1/me"]'))
    await me.locator(".opblock-summary-control").click()
    await button(me, "Try it out").click()
    await button(me, "Execute").click()
    answer = me.locator(".live-responses-table tbody")
    await expect(answer.locator(".response-col_status")).to_have_text("200")
    await expect(answer).to_contain_text(str(user.id))
    assert user.token not in await on_device(page)

    create = page.locator(".opblock-post", has=page.locator('[data-path="/v1/characters"]'))
    await create.locator(".opblock-summary-control").click()
    await button(create, "Try it out").click()
    await create.locator("textarea").fill('{"name": "Rin", "description": "A bookseller."}')
    await button(create, "Execute").click()
    await expect(create.locator(".live-responses-table tbody .response-col_status")).to_have_text("201")


async def test_the_policy_refuses_inline_code_and_other_hosts(product):
    policy = (await product.admin.http.get("/docs")).headers["Content-Security-Policy"]
    sources = {source for rule in policy.split("; ") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none'; ")
    assert {each for each in sources if not each.startswith("'sha256-")} == {
        "'none'",
        "'self'",
        "data:",
        "blob:",
    }


async def test_only_the_pages_files_are_served_and_only_their_own_version_is_kept(product):
    http = product.admin.http
    page = (await http.get("/docs")).text
    address = page.partition('<script src="')[2].partition('"')[0]
    assert "immutable" in (await http.get(address)).headers["Cache-Control"]
    assert (await http.get("/docs/assets/0/swagger-ui.css")).headers["Cache-Control"] == "no-cache"
    assert (await http.get("/docs/assets/0/oauth2-redirect.html")).status_code == 404
