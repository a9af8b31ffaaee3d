"""Chromium, and a page that is signed in and fails its test on any error or refused load."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}
DEFAULTS = {"locale": "en-US", "reduced_motion": "reduce"}
WAIT_MS = 20_000
IMPORT = "(name) => import(new URL(name, document.querySelector('script[type=module]').src))"


@asynccontextmanager
async def chromium():
    """The one on PATH or, failing that, the one from `playwright install chromium`."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        await browser.close()


@asynccontextmanager
async def device(browser, url, **options):
    faults = []

    def heard(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    context = await browser.new_context(base_url=url, **{**DESKTOP, **DEFAULTS, **options})
    context.set_default_timeout(WAIT_MS)
    context.on("console", heard)
    context.on("weberror", lambda error: faults.append(error.error.stack or error.error.message))
    context.on("request", lambda sent: sent.url.startswith((url, "blob:")) or faults.append(sent.url))
    try:
        yield context
    finally:
        await context.close()
    assert not faults


async def signed_in(context, user, path="/"):
    page = await context.new_page()
    await page.goto(f"/#token={user.token}")
    await page.locator(".shell").wait_for()
    if path != "/":
        await page.goto(f"/#{path}")
    return page


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def dialog(page):
    return page.locator("dialog.dialog").last


async def choose(page, menu_button, item):
    await menu_button.click()
    await page.get_by_role("menuitem", name=item).click()


async def deafen(context):
    """Its pages get no live events, so they learn of a change only by asking."""
    await context.route("**/v1/events", lambda route: route.fulfill(status=429))


async def on_device(page):
    """Everything that the browser has stored, as one text."""
    return await page.evaluate("JSON.stringify(localStorage)")


class Room:
    """An open conversation."""

    def __init__(self, page):
        self.page, self.field = page, page.locator(".composer textarea")
        self.rows, self.texts = page.locator(".messages > li"), page.locator(".messages .prose")
        self.pending, self.memory = page.locator(".pending"), page.locator(".memory")
        self.notice = page.locator(".composer-notice")

    @classmethod
    async def of(cls, page):
        await page.locator(".transcript-top > strong, .messages > li").first.wait_for()
        return cls(page)

    async def send(self, text):
        await self.field.fill(text)
        await self.field.press("Enter")

    async def shows(self, *texts):
        await expect(self.texts).to_have_text(list(texts))

    async def act(self, text, item):
        await choose(self.page, button(self.rows.filter(has_text=text), "Message actions"), item)
