"""A message and its key stay on the device until the server has confirmed them."""

import asyncio

from playwright.async_api import expect

from tests.support.api import Api
from tests.support.fake_model import DROP, Status
from tests.support.services import eventually
from tests.web.browser import Room, button, choose, deafen, device, dialog, on_device, signed_in
from tests.web.replies import halting_reply, replies, texts


async def fail_to_send(product, room, text):
    product.fake.reply = lambda _: Status(400)
    await room.send(text)
    await expect(room.notice).to_contain_text("nothing was charged")


async def test_a_swallowed_message_comes_back_after_leaving_a_stop_or_a_wait(product, context, chat, enter):
    await context.clock.install()
    room, swallowed = await enter(chat), []
    page = room.page
    await page.route("**/messages", lambda route: swallowed.append(route))
    await room.send("들리니?")
    await expect(room.pending).to_contain_text("들리니?")
    await page.reload()
    await expect(room.field).to_have_value("들리니?")

    await room.field.press("Enter")
    await button(page, "Stop").click()
    await expect(room.field).to_have_value("들리니?")
    await expect(room.notice).to_contain_text("Stopped before the server answered")

    async with page.expect_request("**/messages"):
        await room.field.press("Enter")
    await context.clock.fast_forward(21_000)
    await expect(room.field).to_have_value("들리니?")
    await expect(room.notice).to_contain_text("can’t be reached")
    keys = [route.request.headers["idempotency-key"] for route in swallowed]
    assert keys == keys[:1] * 3
    for route in swallowed:
        await route.abort()

    replies(product, "응")
    await page.unroute("**/messages")
    await room.field.press("Enter")
    await room.shows("들리니?", "응")
    assert "들리니" not in await on_device(page)


async def test_a_message_whose_answer_was_lost_is_not_offered_or_charged_again(
    product, user, context, chat, enter
):
    async def lose_answer(route):
        await route.fetch()
        await context.route("**/v1/**", lambda later: later.abort())
        await route.abort()

    replies(product, "Got it.")
    await deafen(context)
    balance, room = await user.balance(), await enter(chat)
    await room.page.route("**/messages", lose_answer, times=1)
    await room.send("Only once")
    await expect(room.notice).to_contain_text("can’t be reached")
    await expect(room.field).to_have_value("Only once")
    await context.unroute("**/v1/**")

    # The page is kept from asking what became of it, so only the key can prevent a second charge.
    await context.route("**/stream", lambda route: route.abort())
    await room.page.reload()
    await expect(room.field).to_have_value("Only once")
    await room.field.press("Enter")
    await expect(room.field).to_have_value("")
    await expect(room.pending).to_be_empty()
    await room.shows("Only once", "Got it.")
    assert len(product.fake.replies) == 1
    assert await user.balance() == balance - 1


async def test_another_tab_and_device_stop_offering_a_message_that_was_sent_since(
    product, browser, user, chat, enter
):
    room = await enter(chat)
    await fail_to_send(product, room, "Try this")
    async with device(browser, product.url) as phone:
        others = [await enter(chat), await Room.of(await signed_in(phone, user, f"/chats/{chat.id}"))]
        for other in others:
            await expect(other.field).to_have_value("Try this")
        replies(product, "Better.")
        await room.send("Try that")
        for other in others:
            await other.shows("Try that", "Better.")
            await expect(other.field).to_have_value("")
            await expect(other.notice).to_be_empty()


async def test_a_phone_that_reconnects_follows_its_own_turn(product, context, chat, enter):
    go_on, back = halting_reply(product), asyncio.Event()

    async def once_back(route):
        await back.wait()
        await route.continue_()

    room = await enter(chat)
    await room.send("Mine")
    await expect(room.pending).to_contain_text("The first half,")
    await context.route("**/stream", once_back)
    async with room.page.expect_request("**/stream"):
        await room.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    go_on.set()
    await eventually(lambda: texts(chat))
    product.fake.reply = lambda _: Status(400)
    await chat.say("From the laptop", status=502)
    await chat.user.delete(f"{chat.path}/draft")
    back.set()
    await room.shows("Mine", "The first half, and the second.")
    await expect(room.field).to_have_value("")
    await expect(room.notice).to_be_empty()


async def test_a_corrected_message_is_alone_in_the_box_after_a_reload(product, chat, enter):
    room = await enter(chat)
    await fail_to_send(product, room, "See you on Mnoday")
    await room.field.fill("See you on Monday")
    await room.page.reload()
    await expect(room.notice).to_contain_text("we kept it for you")
    await chat.load("Anything")
    await room.shows("Anything", "I see.")
    await expect(room.field).to_have_value("See you on Monday")


async def test_a_double_tap_on_send_does_not_stop_the_reply(product, context, chat, enter):
    go_on = halting_reply(product)
    await context.clock.install()
    room = await enter(chat)
    await room.field.fill("Tell me all")
    await context.clock.pause_at(await room.page.evaluate("Date.now() / 1000 + 5"))
    box = await button(room.page, "Send").bounding_box()
    async with room.page.expect_response("**/messages"):
        await room.page.mouse.click(box["x"] + 20, box["y"] + 20)
    stops = []
    room.page.on("request", lambda sent: sent.url.endswith("/stop") and stops.append(sent))
    await room.page.mouse.click(box["x"] + 20, box["y"] + 20)
    await context.clock.resume()
    go_on.set()
    await room.shows("Tell me all", "The first half, and the second.")
    assert not stops


async def test_a_reply_that_broke_off_is_marked(product, chat, enter):
    go_on = asyncio.Event()

    async def pieces(_call):
        yield "Once upon"
        await go_on.wait()
        yield DROP

    product.fake.reply = pieces
    room = await enter(chat)
    await room.send("A story")
    await expect(room.pending).to_contain_text("Once upon")
    go_on.set()
    await expect(room.rows.last).to_contain_text("This reply broke off")


async def test_unsent_text_goes_with_a_reset_a_deletion_and_a_change_of_user(product, user, chat, enter):
    second, room = await chat.another(), await enter(chat)
    page = room.page
    await fail_to_send(product, room, "secret one")
    await choose(page, button(page, "Chat actions"), "Start over")
    await button(dialog(page), "Start over").click()
    await expect(room.field).to_have_value("")

    async def all_gone():
        return "secret" not in await on_device(page)

    await fail_to_send(product, room, "secret two")
    await user.delete(chat.path)
    await expect(room.field).to_have_count(0)
    await eventually(all_gone)

    await page.goto(f"/#/chats/{second.id}")
    await room.field.fill("secret three")
    await page.goto(f"/#token={(await product.admin.new_user('Stranger')).token}")
    await button(page, "Switch").click()
    await page.locator(".shell").wait_for()
    assert await all_gone()


async def test_a_post_outlives_a_session_that_ended_while_it_was_typed(context, user, chat):
    await deafen(context)
    key = await user.post("/v1/me/tokens", {"name": "browser"})
    room = await Room.of(await signed_in(context, Api(user.http, key["token"]), f"/chats/{chat.id}"))
    await expect(room.page.locator(".cost")).to_be_visible()
    await room.field.fill("A long post")
    await user.delete(f"/v1/me/tokens/{key['id']}")
    await room.page.keyboard.press("Enter")
    await expect(button(room.page, "Sign in")).to_be_visible()
    again = await Room.of(await signed_in(context, user, f"/chats/{chat.id}"))
    await expect(again.field).to_have_value("A long post")
