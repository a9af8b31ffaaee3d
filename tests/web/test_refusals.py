"""A refused message stays in the box, and the page says why in its own language."""

from playwright.async_api import expect

from tests.web.browser import Room, button, deafen, device, signed_in

REFUSALS = [
    ({"status": 413, "code": "storage_full", "limit": 2**31}, "2,048 MiB of storage", "저장 공간(2,048 MiB)"),
    ({"status": 429, "code": "too_busy"}, "still under way", "처리 중인 요청"),
    ({"status": 429, "code": "too_many_unpaid_replies"}, "stopped or failed", "멈추거나 실패한"),
    ({"status": 409, "code": "price_changed", "price": 7}, "now 7 gems", "젬 7개로"),
    ({"status": 409, "code": "character_unavailable"}, "made private", "비공개로"),
    ({"status": 409, "code": "changed_meanwhile"}, "at the same moment", "같은 순간에"),
    ({"status": 410, "code": "account_erased"}, "has been deleted", "삭제된 계정"),
    ({"status": 500, "code": "internal_error"}, "on the server", "서버에 문제"),
]


async def test_each_refusal_is_explained_in_english_and_in_korean(product, browser, user, chat):
    for column, locale in enumerate(("en-US", "ko-KR")):
        async with device(browser, product.url, locale=locale) as context:
            await deafen(context)
            room = await Room.of(await signed_in(context, user, f"/chats/{chat.id}"))
            for problem, *sentences in REFUSALS:
                answer = {"status": problem["status"], "json": problem | {"detail": "For programs."}}
                await context.route("**/messages", lambda route, _, a=answer: route.fulfill(**a), times=1)
                await room.send("Hello")
                await expect(room.notice).to_contain_text(sentences[column])
                await expect(room.field).to_have_value("Hello")


async def test_a_proxys_own_error_page_is_explained(chat, enter):
    room = await enter(chat)
    await room.page.route("**/messages", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    await room.send("Hello")
    await expect(room.notice).to_contain_text("The server isn’t answering")
    await expect(room.field).to_have_value("Hello")


async def test_the_password_button_says_so_when_the_server_cannot_be_reached(context, user):
    page = await signed_in(context, user, "/me")
    await page.route("**/v1/me/tokens?*", lambda route: route.abort())
    await button(page, "Set").click()
    await expect(page.locator(".toast")).to_contain_text("can’t be reached")
