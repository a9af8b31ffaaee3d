import asyncio

import pytest
from playwright.async_api import expect

from tests.support.fake_model import Status
from tests.support.services import eventually
from tests.web.browser import PHONE, Room, button, device, dialog, signed_in
from tests.web.replies import halting_reply, replies, texts


async def test_the_owner_goes_from_the_printed_link_to_a_first_chat(product, browser):
    owner = await product.admin.new_user("Owner")
    replies(product, "*smiles* Welcome **aboard**.")
    async with device(browser, product.url, timezone_id="Asia/Seoul") as context:
        page = await signed_in(context, owner)
        assert "token" not in page.url
        await page.get_by_label("Name").fill("Hana")
        await page.keyboard.press("Enter")
        await page.get_by_role("link", name="Ines Marlowe").click()
        await button(page, "Start chatting").click()
        room = await Room.of(page)
        await expect(page.locator(".composer")).to_contain_text("Ines Marlowe is an AI")
        await expect(page.locator(".cost")).to_contain_text("1 gem a reply")
        await room.send("Hello")
        await expect(room.texts.last).to_have_text("smiles Welcome aboard.")
        await expect(room.texts.last.locator("em")).to_have_text("smiles")
        await expect(page.locator(".cost .gems")).to_have_text(f"{await owner.balance():,}")
    me = await owner.get("/v1/me")
    assert (me["name"], me["time_zone"]) == ("Hana", "Asia/Seoul")


async def test_one_enter_sends_korean_once_and_whole_and_only_picks_a_japanese_word(product, chat, enter):
    product.fake.reply = lambda _: "응"
    room = await enter(chat)
    keyboard = await room.page.context.new_cdp_session(room.page)

    async def compose(done, composing):
        await room.field.fill(done)
        await keyboard.send(
            "Input.imeSetComposition", {"text": composing, "selectionStart": 1, "selectionEnd": 1}
        )

    async def composing_enter():
        key = {"type": "rawKeyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
        await keyboard.send("Input.dispatchKeyEvent", key)

    async def commit(text):
        await keyboard.send("Input.insertText", {"text": text})

    # A composing Enter, the commit, and then the same Enter again.
    await compose("안녕하세", "요")
    await composing_enter()
    await expect(room.field).to_have_value("안녕하세요")
    await commit("요")
    await room.page.keyboard.press("Enter")
    await room.shows("안녕하세요", "응")
    await expect(room.field).to_have_value("")

    # Only the composing Enter.
    await compose("반가", "워")
    await composing_enter()
    await commit("워")
    await room.shows("안녕하세요", "응", "반가워", "응")

    # Safari's order: the commit comes first.
    await compose("잘 ", "자")
    await commit("자")
    await composing_enter()
    await expect(room.texts).to_have_count(6)

    await compose("", "に")
    await composing_enter()
    await commit("日本")
    await room.page.keyboard.press("Shift+Enter")
    await expect(room.field).to_have_value("日本\n")
    assert (await texts(chat))[::2] == ["안녕하세요", "반가워", "잘 자"]


async def test_on_a_phone_a_swipe_moves_between_variants_and_spends_nothing(product, browser, user, chat):
    replies(product, "First try.", "Second try.")
    await chat.say("Hi")
    async with device(browser, product.url, **PHONE) as context:
        room = await Room.of(await signed_in(context, user, f"/chats/{chat.id}"))
        await room.page.get_by_role("button", name="Another reply 1 gem").tap()
        await room.shows("Hi", "Second try.")
        balance, finger = await user.balance(), await context.new_cdp_session(room.page)

        async def swipe(*path):
            y = (await room.texts.last.bounding_box())["y"] + 10
            for kind, x in zip(("touchStart", "touchMove"), path, strict=True):
                await finger.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
                )
            await finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        await swipe(140, 40)
        await swipe(80, 200)
        await room.shows("Hi", "First try.")
        assert await texts(chat) == ["Hi", "First try."]
        await button(room.page, "Next version").click()
        await room.shows("Hi", "Second try.")
    assert await user.balance() == balance


async def test_edit_fork_delete_and_rewind_change_the_story(chat, enter):
    await chat.load("My cat is Mochi", "I live in Busan", "I am a nurse")
    room = await enter(chat)
    page = room.page
    await room.act("Mochi", "Edit")
    await dialog(page).get_by_label("Message").fill("My cat is Nabi")
    await button(page, "Save").click()
    await expect(room.texts.first).to_have_text("My cat is Nabi")

    await room.act("Busan", "Fork from here")
    await room.shows("My cat is Nabi", "I see.", "I live in Busan")
    assert chat.id not in page.url
    await page.go_back()

    await room.act("nurse", "Delete")
    await button(page, "Delete").click()
    await expect(room.rows).to_have_count(5)
    await room.act("Nabi", "Rewind to here")
    await button(page, "Rewind to here").click()
    await room.shows("My cat is Nabi")
    assert await texts(chat) == ["My cat is Nabi"]

    await expect(dialog(page)).to_contain_text("Another chat still shows it")
    await dialog(page).get_by_role("link").click()
    await expect(room.texts.last).to_have_text("I live in Busan")


async def test_running_out_of_gems_says_what_is_needed_and_keeps_the_text(product, user, chat, enter):
    taken = {"amount": -await user.balance(), "note": "empty it"}
    await product.admin.post(f"/v1/admin/users/{user.id}/adjustments", taken)
    replies(product, "There you are.")
    room = await enter(chat)
    await room.send("Are you there?")
    await expect(dialog(room.page)).to_contain_text("You need 1 more gem")
    await button(room.page, "Done").click()
    await expect(room.field).to_have_value("Are you there?")
    assert await texts(chat) == []

    await product.admin.post(f"/v1/admin/users/{user.id}/grants", {"kind": "free", "amount": 1})
    await room.field.press("Enter")
    await room.shows("Are you there?", "There you are.")


async def test_a_reload_and_a_second_tab_both_follow_the_reply_under_way(product, user, chat, enter):
    go_on, balance = halting_reply(product), await user.balance()
    room, other = await enter(chat), await enter(chat)
    await room.send("Tell me a story")
    await expect(room.pending).to_contain_text("The first half,")
    await room.page.reload()
    for each in (room, other):
        await expect(each.pending.locator(".prose")).to_have_text(["Tell me a story", "The first half,"])
    go_on.set()
    for each in (room, other):
        await each.shows("Tell me a story", "The first half, and the second.")
    await expect(room.field).to_have_value("")
    assert await user.balance() == balance - 1

    await chat.delete((await chat.messages())[-1]["id"])
    await other.shows("Tell me a story")


async def test_a_phone_that_wakes_reads_the_reply_again_and_stop_keeps_what_was_written(product, chat, enter):
    halting_reply(product)
    room = await enter(chat)
    await room.send("Go on")
    await expect(room.pending).to_contain_text("The first half,")
    async with room.page.expect_response("**/stream"):
        await room.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await button(room.page, "Stop").click()
    await room.shows("Go on", "The first half,")


async def test_a_failed_reply_gives_the_text_back_here_and_on_another_device(product, chat, enter):
    product.fake.reply = lambda _: Status(400)
    room = await enter(chat)
    await room.send("Do not lose this")
    await expect(room.page.get_by_role("alert")).to_contain_text("nothing was charged")
    await expect(room.field).to_have_value("Do not lose this")
    await room.page.evaluate(f"localStorage.removeItem('gieok.draft.{chat.id}')")
    await room.page.reload()
    await expect(room.field).to_have_value("Do not lose this")


async def test_a_failed_message_comes_back_even_if_what_was_typed_since_contains_it(product, chat, enter):
    go_on = asyncio.Event()

    async def fail(_call):
        await go_on.wait()
        return Status(400)

    product.fake.reply = fail
    room = await enter(chat)
    await room.send("응")
    await room.field.fill("응원할게")
    go_on.set()
    await expect(room.field).to_have_value("응\n응원할게")
    await room.field.fill("응, 응원할게")
    await room.page.reload()
    await expect(room.page.get_by_role("alert")).to_contain_text("we kept it for you")
    await expect(room.field).to_have_value("응, 응원할게")


async def test_a_long_sitting_keeps_no_row_that_has_left_the_page(product, chat, enter):
    replies(product, "One.", "Two.", "Three.")
    await chat.say("1")
    room = await enter(chat)
    await room.shows("1", "One.")
    await room.page.evaluate("void (window.row = new WeakRef(document.querySelector('[data-last]')))")
    await chat.say("2")
    await chat.say("3")
    await room.shows("1", "One.", "2", "Two.", "3", "Three.")
    await expect(button(room.page, "Another reply 1 gem")).to_be_visible()

    async def collected():
        await room.page.request_gc()
        return await room.page.evaluate("!window.row.deref()")

    await eventually(collected)


@pytest.mark.parametrize("arrives", [False, True])
async def test_a_send_that_gets_no_answer_is_neither_lost_nor_doubled(product, chat, enter, arrives):
    async def cut(route):
        if arrives:
            await route.fetch()
        await route.abort()

    replies(product, "Got it.")
    room = await enter(chat)
    await room.page.route("**/messages", cut, times=1)
    await room.send("Only once")
    if not arrives:
        await expect(room.page.get_by_role("alert")).to_contain_text("can’t be reached")
        await room.field.press("Enter")
    await room.shows("Only once", "Got it.")
    await expect(room.field).to_have_value("")


async def test_a_long_chat_scrolls_to_its_start_in_order_with_few_rows_in_the_page(user, chat, enter):
    await user.put("/v1/me/settings", {"summary_interval": 100})
    lines = [{"role": ("user", "assistant")[n % 2], "text": f"line {n}"} for n in range(400)]
    await user.post(f"{chat.path}/history", {"messages": lines})
    room = await enter(chat)
    await expect(room.texts.last).to_be_in_viewport()
    to_top = "text => (text.scrollIntoView(), text.innerText)"
    while (top := await room.texts.first.evaluate(to_top)) != "line 0":
        await expect(room.texts.first).not_to_have_text(top)
        await expect(room.page.get_by_text(top, exact=True)).to_be_in_viewport()
    assert await room.texts.all_inner_texts() == [f"line {n}" for n in range(200)]
    await button(room.page, "Go to the latest message").click()
    await expect(room.page.locator(".messages").get_by_text("line 399")).to_be_in_viewport()
