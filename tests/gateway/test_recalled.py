"""What recall puts into a turn's prompt, and the preview of it."""

from tests.retriever.chats import SCENERY, filler, panel

FACT = "My brother keeps bees on the roof of the chapel."
POST = f'*{SCENERY["en"][0]}* "Where does my brother keep his bees?" *{SCENERY["en"][1]}*'


async def test_a_turn_quotes_the_passage_that_its_preview_shows_and_no_boilerplate(product, user, chat):
    texts = filler("en", 90)
    texts[5] = " ".join([*filler("en", 150, 1), f"<i>{FACT}</i>", *filler("en", 150, 2)])
    history = [
        {"role": "assistant", "text": f"{text}\n{panel('div', at)}"}
        if at % 2
        else {"role": "user", "text": text}
        for at, text in enumerate(texts)
    ]
    ids = (await user.post(f"{chat.path}/history", {"messages": history}))["ids"]
    await chat.settled()
    preview = await user.post(f"{chat.path}/preview", {"text": POST})
    assert not product.fake.replies
    [line] = [each["line"] for each in preview["quoted"] if each["id"] == ids[5]]
    assert FACT in line
    assert len(line) < len(texts[5]) / 3
    assert not any("Affection" in each["line"] or "<" in each["line"] for each in preview["quoted"])

    reply = (await user.post(f"{chat.path}/messages", {"text": POST}))["reply"]
    assert all(each["line"] in product.prompt for each in preview["quoted"])
    given = await user.get(f"{chat.path}/messages/{reply['id']}/given")
    assert given["recent"] == preview["recent"]
    assert [each["id"] for each in given["recalled"]["messages"]] == [
        each["id"] for each in preview["quoted"]
    ]


async def test_a_turn_may_quote_twelve_messages(user, chat):
    gifts = [f"Gift {at} from my aunt was a teapot." for at in range(14)]
    history = [{"role": "user", "text": text} for text in [*gifts, *filler("en", 100)]]
    await user.post(f"{chat.path}/history", {"messages": history})
    await chat.settled()
    preview = await user.post(f"{chat.path}/preview", {"text": "Which gifts did my aunt give me?"})
    assert sum("teapot" in each["line"] for each in preview["quoted"]) == 12
