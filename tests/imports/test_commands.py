from types import SimpleNamespace

import pytest

from gieok_cli import retries
from gieok_cli.client import Refused
from tests.imports.files import book, card, dumps, entry, jsonl, png, replied, said
from tests.support.stack import gieok


@pytest.fixture
def run(product, user, tmp_path):
    return lambda *words: gieok(*words, "--url", product.url, "--token", user.token, "--data", tmp_path / "d")


async def test_files_of_any_kind_go_in_together_and_come_out_again(run, user, tmp_path):
    files = {
        "day one.txt": jsonl(said("안녕"), replied("반가워"), note_prompt="short"),
        "world": dumps(book(entry(["a"], "b"))),
        "broken.json": b"{",
        "card.png": png(chara=card(name="../루나\x1b[2J")),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    status, output = await run("import", *(tmp_path / name for name in files), "--wait")
    assert status == 1
    assert "\x1b" not in output
    for told in ("broken.json: Line 1", "0 model calls", "note_prompt", "memory is built", "1 of 4 files"):
        assert told in output
    (character,) = await user.all("/v1/characters", mine=True)
    assert (await user.get(f"/v1/characters/{character['id']}"))["lore_entries"] == 1

    (out := tmp_path / "out").mkdir()
    (out / "루나 2J.png").write_text("mine")
    assert (await run("export", "-o", out))[0] == 0
    assert {path.name for path in out.iterdir()} == {
        "루나 2J.png",
        "루나 2J (2).png",
        "루나 2J - day one.jsonl",
    }
    assert (out / "루나 2J.png").read_text() == "mine"
    assert (await run("import", out / "루나 2J (2).png", out / "루나 2J - day one.jsonl"))[0] == 0
    assert [each["title"] for each in await user.all("/v1/conversations")] == ["day one"] * 2


async def test_a_chat_needs_its_character_and_a_dry_run_imports_nothing(run, chat, tmp_path):
    (path := tmp_path / "chat.jsonl").write_bytes(jsonl(said("안녕")))
    status, output = await run("import", path)
    assert (status, "--character" in output) == (1, True)
    status, output = await run("import", path, "--character", "루나", "--dry-run")
    assert (status, "1 messages" in output) == (0, True)
    assert len(await chat.user.all("/v1/conversations")) == 1


async def test_an_upload_waits_out_the_rate_limit(monkeypatch):
    monkeypatch.setattr(retries, "PAUSE_SECONDS", 0)
    sent = []

    async def call(_method, _path, data, params):
        sent.append(data.read())
        if len(sent) < 3:
            raise Refused({"status": 429, "detail": "Too fast."})
        return "made"

    assert await retries.upload(SimpleNamespace(call=call), "POST", "/", b"file") == "made"
    assert sent == [b"file"] * 3
