"""`gieok eval`, against all four services."""

import json

import click
import pytest

from gieok_cli.evaluate.files import Message, Question, read_chat
from gieok_cli.evaluate.scores import evidence_in_prompt
from tests.retriever.chats import filler
from tests.support.product import ADMIN_KEY, product_on
from tests.support.stack import gieok

TEXTS = ["내 고양이 이름은 모찌야", "귀엽다", *filler("ko", 40)]
CHAT = {
    "user": "서윤",
    "character": "도하",
    "messages": [{"role": "assistant" if at % 2 else "user", "text": text} for at, text in enumerate(TEXTS)],
    "questions": [
        {"query": "우리 고양이 이름이 뭐였지?", "evidence": [0], "kind": "[one]"},
        {"query": "걔 이름은?", "context": [{"role": "user", "text": "고양이 보고 싶다"}], "evidence": [0]},
        {"query": "전부", "evidence": list(range(len(TEXTS))), "kind": "all of it"},
        {"query": "안녕", "evidence": [], "kind": "none"},
    ],
}


def saved(tmp_path, content, encoding="utf-8"):
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    (tmp_path / "chat.json").write_text(text, encoding)
    return tmp_path / "chat.json"


async def test_it_prints_recall_by_kind_and_leaves_nothing_behind(deployment, tmp_path):
    async with product_on(deployment, gateway={"model": "none"}, writer={"model": "none"}) as product:
        command, env = ("eval", "--url", product.url, saved(tmp_path, CHAT)), {"GIEOK_ADMIN_KEY": ADMIN_KEY}
        status, output = await gieok(*command, env=env)
        rows = [line.split() for line in output.splitlines()]
        assert status == 0, output
        assert ["[one]", "1", "1.000", "1.000", "1.000"] in [row[:5] for row in rows]
        assert ["none", "1", "-", "-", "-", "0.0", "0"] in [row[:7] for row in rows]
        assert ["all", "4", "0.762", "0.857"] in [row[:4] for row in rows]  # 12 and 24 of 42 for the third
        await product.purged("모찌")


@pytest.mark.parametrize(("answer", "share"), [("the  Mill", 0), ("She ran", 1), ("Elsewhere", 1), (7, 1)])
def test_a_quotation_counts_only_with_the_answer_that_its_message_holds(answer, share):
    question = Question(query="Where to?", evidence=[0], answer=answer)
    messages = [Message(role="user", text="She ran. She reached the mill.")]
    assert evidence_in_prompt(question, messages, {0: "She ran. …"}) == share
    assert evidence_in_prompt(question, messages, {}) == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    assert read_chat(saved(tmp_path, CHAT, encoding)) == read_chat(saved(tmp_path, CHAT))


@pytest.mark.parametrize(
    ("content", "encoding", "cause"),
    [
        (CHAT, "cp949", "not in UTF-8"),
        ('{"user": ', "utf-8", "not JSON: Expecting value: line 1"),
        ("[" * 100_000, "utf-8", "not JSON"),
        (CHAT | {"messages": [{"role": "bot", "text": "Hi"}]}, "utf-8", "messages.0.role"),
        (CHAT | {"messages": [{"role": "user", "text": " "}]}, "utf-8", "messages.0.text: it is blank"),
        (CHAT | {"questions": [{"query": "Who?", "evidence": [42]}]}, "utf-8", "there is no message 42"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, encoding, cause):
    with pytest.raises(click.ClickException, match=cause):
        read_chat(saved(tmp_path, content, encoding))
