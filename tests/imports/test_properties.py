import json
import random
import unicodedata
from datetime import UTC
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gieok_gateway.base.files.report import Report
from gieok_gateway.catalog.characters.macros import Macros
from gieok_gateway.catalog.characters.schemas import CharacterDetail
from gieok_gateway.features.card_files.files import read_card_file, write_card_file
from gieok_gateway.features.chat_files import sillytavern
from gieok_gateway.features.chat_files.files import read_chat_file
from tests.imports.files import book, card, charx, dumps, entry, image, jsonl, png, replied, risu, said

TEXT = st.text('ab 한글😀\n\r\u2028"\\{}', max_size=12)
FILLED = TEXT.filter(str.strip)
VALUE = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)
UNKNOWN = st.dictionaries(TEXT.map("x_{}".format), VALUE, max_size=2)


def holds(whole, part):
    if isinstance(part, dict):
        return all(name in whole and holds(whole[name], value) for name, value in part.items())
    return whole == part


@settings(max_examples=60)
@given(
    st.lists(UNKNOWN, min_size=5, max_size=5), TEXT, st.sampled_from("23"), st.sampled_from(["json", "png"])
)
def test_a_card_comes_back_with_all_that_it_said(unknown, text, version, form):
    lore = book(entry([text], text, **unknown[0]), **unknown[1])
    fields = {"first_mes": text, "alternate_greetings": [text], "extensions": unknown[2], **unknown[3]}
    written = card(f"chara_card_v{version}", character_book=lore, **fields) | unknown[4]
    content = dumps(written)
    for each in (form, "json"):
        read = read_card_file(content, Report())
        stored = {"id": uuid4(), "featured": None, "mine": True, "avatar": None, "lore_entries": 1}
        character = CharacterDetail(**dict(read.draft), **stored)
        content = write_card_file(character, read.text, read.book.text, read.avatar, each)
    assert holds(json.loads(content), written)


@st.composite
def rows(draw):
    swipes = draw(st.lists(FILLED, min_size=1, max_size=3))
    chosen = draw(st.integers(0, len(swipes) - 1))
    return {
        "name": "루나",
        "is_user": draw(st.booleans()),
        "is_system": draw(st.booleans()),
        "mes": swipes[chosen],
        "send_date": draw(st.integers(10**12, 2 * 10**12)),
        "extra": {"n": draw(st.integers())},
        **({"swipes": swipes, "swipe_id": chosen} if len(swipes) > 1 else {}),
    }


def rewritten(content):
    chat = read_chat_file(content, UTC, Macros("루나", "하은"))
    return sillytavern.export(
        chat.header, chat.title, chat.messages, chat.summaries, chat.edits, "하은", "루나"
    )


@settings(max_examples=60)
@given(st.lists(rows(), max_size=5), UNKNOWN)
def test_a_chat_comes_back_with_all_that_it_said(written, metadata):
    content = rewritten(jsonl(*written, **metadata))
    header, *again = map(json.loads, content.split(b"\n"))
    assert header["chat_metadata"] == metadata
    for row, original in zip(again, written, strict=True):
        assert holds(row, {**original, "send_date": row["send_date"]})
    assert rewritten(content) == content


@settings(max_examples=60)
@given(st.lists(rows(), max_size=5), st.sampled_from(["utf-8-sig", "utf-16"]))
def test_how_a_file_was_saved_changes_nothing(written, encoding):
    clean = jsonl(*written)
    saved = unicodedata.normalize("NFD", clean.decode()).replace("\n", "\r\n \r\n") + "\r\n"
    assert rewritten(saved.encode(encoding)) == rewritten(clean)


ODD = [None, True, -1, 1e30, 10**40, "", "\0\ud83d", "{{roll:0}}", "/(/", [], [[]], [None], {}, {"a": {}}]
SETTINGS = {"position": 4, "probability": 100, "selectiveLogic": 0, "scan_depth": 2}
LORE = book(entry(["/a/"], "b", selective=True, secondary_keys=["a"], extensions=SETTINGS), token_budget=9)
CARD = card(
    first_mes="hi",
    alternate_greetings=["a"],
    character_book=LORE,
    assets=[{"type": "icon", "uri": "embeded://a"}],
    extensions={"depth_prompt": {"prompt": "a"}, "gieok": {"profile": {"flaw": "a"}, "tagline": "a"}},
)
ROW = replied(
    "a", swipes=["a", "b"], swipe_id=0, swipe_info=[{"extra": {}}], send_date=1, extra={"memory": "m"}
)
OURS = {"gieok": {"title": "t", "summaries": [{"text": "s", "messages": [[0, 1]]}]}}
RISU = risu({"role": "user", "data": "a", "time": 1}, summaries=[{"text": "s", "chatMemos": ["m0"]}])
CHATS, CARDS = "/v1/conversations/import?character_id={}", "/v1/characters/import"
SEEDS = {
    "card": ("POST", CARDS, dumps(CARD)),
    "png": ("POST", CARDS, png(b"iTXt", chara=CARD)),
    "charx": ("POST", CARDS, charx({"card.json": dumps(CARD), "a": image()})),
    "avatar": ("PUT", "/v1/characters/{}/avatar", image("GIF")),
    "lore": ("PUT", "/v1/characters/{}/lorebook", dumps({"entries": {"0": {"key": ["a"], "content": "b"}}})),
    "jsonl": ("POST", CHATS, jsonl(said("a"), ROW, **OURS)),
    "risu": ("POST", CHATS, RISU),
}


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def mutated(content, dice):
    if content.startswith(b"{") and dice.random() < 0.85:
        values = [json.loads(line) for line in content.split(b"\n")]
        holder, key = dice.choice(list(slots(values)))
        holder[key] = dice.choice(ODD)
        return "\n".join(map(json.dumps, values)).encode()
    start = dice.randrange(len(content))
    return content[:start] + dice.randbytes(1) + content[start + dice.choice([1, 1, 1, 0, len(content)]) :]


@pytest.mark.parametrize("name", SEEDS)
async def test_a_mutated_file_is_refused_or_exports_again(user, chat, name):
    (method, path, content), dice, statuses = SEEDS[name], random.Random(name), set()
    for _ in range(50):
        changed = mutated(content, dice)
        answer = await user.http.request(
            method, path.format(chat.character_id), content=changed, headers=user.headers()
        )
        assert answer.status_code in (200, 201, 413, 422), changed
        statuses.add(answer.is_success)
        if answer.status_code == 201:
            export = f"{path.partition('import')[0]}{answer.json()['id']}/export"
            assert (await user.http.get(export, headers=user.headers())).is_success, changed
    assert statuses == {True, False}
