"""The data that every service has finished with. The capitals are orders to `tests.support.scribe`."""

from datetime import UTC, datetime, timedelta

from tests.imports import files
from tests.upgrade import model
from tests.upgrade.making.stage import tell

PASSWORD = "등대 아래 long password"
CARD = files.card(
    name="서린",
    description="{{char}}은 섬마을 헌책방의 주인이다.",
    personality="느긋하고 기억력이 좋다.",
    first_mes="어서 와, {{user}}.",
    alternate_greetings=["비 맞았네. 들어와."],
    mes_example="<START>\n{{user}}: 추천해 줘.\n{{char}}: 이 시집 어때?",
    extensions={"shelf": {"rows": 7}},
    character_book=files.book(
        files.entry(["다락방"], "다락방에는 백 년 된 항해 일지가 있다."),
        files.entry(["ferry"], "The last ferry leaves at nine."),
    ),
)
KEEPER = {
    "name": "Tamsin",
    "tagline": "Keeps the lighthouse.",
    "description": "A lighthouse keeper who mends clocks.",
    "greeting": "Mind the third stair, {{user}}.",
    "system_prompt": "Speak plainly.",
    "profile": {"backstory": "She came ashore in a herring boat.", "traits": ["dry", "patient"]},
    "published": True,
}


async def write(stage):
    await prices(stage.admin)
    await accounts(stage)
    await characters(stage)
    await korean_story(stage)
    await edits_by_hand(stage)
    await imported_story(stage)
    await english_stories(stage)
    await wallet(stage)
    await stage.erase("long ago", (await leaver(stage, "long ago")).user)


async def prices(admin):
    for reason, amount in {"chat_message": 2, "summary_pro": 3, "image_generation": 20}.items():
        await admin.put(f"/v1/admin/prices/{reason}", {"amount": amount})
    offer = {"name": "Pro", "spec": "openai:pro", "price_reason": "summary_pro"}
    await admin.put("/v1/admin/summary-models/pro", offer)


async def accounts(stage):
    sign_in = {"login": "haeun", "password": PASSWORD}
    haeun = stage.users["haeun"] = await stage.admin.new_user("하은", time_zone="Asia/Seoul", **sign_in)
    owen = stage.users["owen"] = await stage.admin.new_user("Owen")
    revoked = await haeun.post("/v1/me/tokens", {"name": "lost phone"})
    await haeun.delete(f"/v1/me/tokens/{revoked['id']}")
    stage.notes["sign_in"] = sign_in
    stage.notes["tokens"] = {
        "key": (await haeun.post("/v1/me/tokens", {"name": "태블릿"}))["token"],
        "session": (await haeun.post("/v1/auth/sign-in", sign_in))["token"],
        "revoked": revoked["token"],
    }
    persona = await haeun.post("/v1/personas", {"name": "여행자", "description": "섬에 막 도착한 사진가."})
    await haeun.put("/v1/me/settings", {"persona_id": persona["id"], "growth_preset": "fast"})
    await owen.post("/v1/personas", {"name": "The surveyor"})


async def characters(stage):
    haeun, owen = stage.users["haeun"], stage.users["owen"]
    card = stage.ids["card"] = (await files.import_card(haeun, files.png(chara=CARD)))["id"]
    chosen = {"summary_model": "pro", "guideline": "약속을 빠뜨리지 말 것.", "start_affinity_level": 2}
    await haeun.put(f"/v1/characters/{card}/settings", chosen)
    stage.ids["published"] = (await owen.post("/v1/characters", KEEPER))["id"]
    await stage.admin.put("/v1/admin/featured", {"character_ids": [stage.ids["published"]]})


async def korean_story(stage):
    chat = stage.chats["bookshop"] = await stage.users["haeun"].new_chat(stage.ids["card"])
    await chat.user.patch(chat.path, {"title": "헌책방의 겨울"})
    lines = [
        ("우리 고양이 이름은 보리야. FACT cat=보리 #1", "보리라니, 구수한 이름이네."),
        ("나는 사진을 찍어. PROFILE job=사진가 SPEECH tone=반말", "그래서 창밖만 봤구나."),
        (
            f"{stage.doomed('금고 비밀번호는 칠사이구')} FACT safe={stage.doomed('칠사이구')}",
            "못 들은 걸로 할게.",
        ),
        ("토요일에 등대 보러 가자. PROMISE lighthouse=토요일 FEEL +3", "좋아, 도시락은 내가 쌀게."),
        (stage.doomed("고향은 목포라고 잘못 적었어"), "바닷가 사람이었구나."),
        ("무주에서 스키 타다가 손목이 부러졌어. FACT wrist=골절 #2", "많이 아팠겠다."),
        ("요즘은 커피만 마셔. FACT drink=커피 TURNING 첫고백 FEEL +2", "원두를 사 둘게."),
    ]
    turns = [await stage.say(chat, *line) for line in lines]
    await stage.regenerate(chat, "밤에는 보리차로 하자.")
    await stage.regenerate(chat, "나도 한 잔 줘.")
    await chat.user.put(f"{chat.path}/messages/{turns[-1]['reply']['id']}/variant", {"index": 1})
    await chat.settled()
    await chat.delete(turns[2]["message"]["id"])
    await chat.edit(turns[4]["message"]["id"], "고향은 통영이야. FACT home=통영")
    await chat.settled()
    fork = stage.chats["bookshop fork"] = await chat.fork(turns[3]["reply"]["id"])
    await stage.say(fork, "등대 말고 갯벌에 가자. CANCELLED lighthouse", "장화를 챙겨야겠네.")
    await tell(
        chat, "복숭아 알레르기가 있어. FACT allergy=복숭아", "왼손잡이야. FACT hand=왼손", "눈이 온다."
    )
    said = {"text": "오늘은 이만 갈게."}
    turn = await stage.say(chat, said["text"], "조심히 가.", key="goodbye")
    stage.ids["reply"] = turn["reply"]["id"]
    stage.notes["turn"] = {"key": "goodbye", "body": said, "reply_id": turn["reply"]["id"]}


async def edits_by_hand(stage):
    chat = stage.chats["bookshop"]
    blocks = f"{chat.path}/memory/blocks"
    facts = {each["text"].split()[0]: f"{blocks}/{each['id']}" for each in await chat.blocks("fact")}
    await chat.user.patch(facts["cat"], {"pinned": True})
    await chat.user.patch(facts["drink"], {"text": "이제는 유자차만 마신다.", "importance": 8})
    await chat.user.delete(facts["hand"])
    await chat.user.post(blocks, {"kind": "fact", "text": "필름 카메라는 할아버지의 유품이다."})
    await chat.user.post(blocks, {"kind": "promise", "text": "빌린 시집 돌려주기", "due": "2031-03-01"})
    await chat.settled()


async def imported_story(stage):
    texts = [
        "자전거 체인이 빠졌어.",
        "내가 끼워 줄게.",
        "답례로 호떡 살게.",
        "꿀 많은 걸로.",
        "내일 또 올게.",
        "기다릴게.",
    ]
    rows = [
        {"role": ("user", "char")[index % 2], "data": text, "time": 1_700_000_000_000 + 60_000 * index}
        for index, text in enumerate(texts)
    ]
    summaries = [
        {"text": "서린이 자전거를 고쳐 주었다.", "chatMemos": ["m0", "m1"], "isImportant": True},
        {"text": "호떡을 사기로 했다.", "chatMemos": ["m2", "m3"]},
    ]
    content = files.risu(*rows, summaries=summaries, name="리수에서 온 대화")
    stage.chats["imported"] = await files.imported(stage.chats["bookshop"], content)
    await stage.chats["imported"].settled()


async def english_stories(stage):
    owen, keeper = stage.users["owen"], stage.ids["published"]
    storm = stage.chats["quotations"] = await owen.new_chat(keeper, "fresh")
    await tell(storm, f"{model.UNSUMMARIZED} FACT roof=gone", "Rain.", "Wind.", "Hail.", "Calm.", "Dawn.")
    await storm.settled()

    await owen.put("/v1/me/settings", {"summary_interval": 25})
    log = stage.chats["logbook"] = await owen.new_chat(keeper, "fresh")
    opening = "My sister Imogen keeps bees in Orkney. FACT sister=Imogen #3"
    await tell(log, opening, *(f"Day {day}." for day in range(2, 52)))
    assert await log.blocks("episode")

    sequel = stage.chats["sequel"] = await log.another()
    kept = await stage.say(sequel, "Is the lamp lit?", "Since dusk.")
    await stage.say(sequel, stage.doomed("I hid the key under the anchor."), "Noted.")
    await sequel.rewind(kept["reply"]["id"])
    await stage.fail(sequel, "Did the supply boat come?")

    guest = stage.chats["guest"] = await stage.users["haeun"].new_chat(keeper)
    await stage.say(guest, "May I photograph the lamp?", "From the gallery, yes.")


async def wallet(stage):
    admin, owen = stage.admin, f"/v1/admin/users/{stage.users['owen'].id}"
    purchase = {"reference": "order-1001", "amount": 500, "note": "Paid by card."}
    entry = await admin.post(f"{owen}/purchases", purchase)
    stage.notes["purchase"] = {"body": purchase, "number": entry["number"]}
    await admin.post(f"{owen}/purchases", {"reference": "order-1002", "amount": 70})
    await admin.post(f"{owen}/revocations", {"reference": "order-1002"})
    soon = (datetime.now(UTC) + timedelta(days=40)).isoformat()
    await admin.post(
        f"{owen}/grants", {"kind": "free", "amount": 30, "expires_at": soon, "reference": "gift"}
    )
    await admin.post(f"{owen}/adjustments", {"amount": -5, "note": "Granted by mistake."})
    for name, quantity in {"refunded": 2, "to spend": 50, "to release": 1}.items():
        order = {"reason": "image_generation", "quantity": quantity, "reference": f"job {name}"}
        stage.ids[f"hold {name}"] = hold = (await admin.post(f"{owen}/holds", order))["id"]
        if name == "refunded":
            await admin.post(f"{owen}/holds/{hold}/spend")
            await admin.post(f"{owen}/holds/{hold}/refund", {"amount": 15, "note": "One came out blurred."})


async def leaver(stage, when):
    """The chat of a user who is going to be erased."""
    user = await stage.admin.new_user(stage.doomed(f"Leaver {when}"))
    purchase = {"reference": stage.doomed(f"receipt {when}"), "amount": 9}
    await stage.admin.post(f"/v1/admin/users/{user.id}/purchases", purchase)
    chat = await user.new_chat(stage.ids["published"])
    secret = stage.doomed(f"Wharfside-{when.replace(' ', '-')}")
    await stage.say(chat, f"I live at {secret}. FACT address={secret}", "A fine street.")
    await tell(chat, "One.", "Two.", "Three.", "Four.", "Five.")
    assert await chat.remembered()
    return chat
