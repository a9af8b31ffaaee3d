"""Reads RisuAI's chat export."""

from collections.abc import Iterator
from typing import Any

from gieok_contracts.numbers import Numbers
from gieok_gateway.base.files.documents import Json, is_set, list_of, mapping, text_of
from gieok_gateway.base.files.report import Report
from gieok_gateway.catalog.characters.macros import Macros
from gieok_gateway.features.chat_files.origins import KEY, without_copies
from gieok_gateway.features.chat_files.transcript import ChatFile
from gieok_gateway.story.messages import Message
from gieok_runtime.problems import Invalid

READ = {"role", "data", "time"}
SUMMARIES = {"hypaV3Data": "summaries", "hypaV2Data": "mainChunks"}
UNSOURCED = ("supaMemoryData", "lastMemory", "suggestMessages", "bookmarkNames")
"""These memories do not name their messages, so a deletion could never find them."""
UNUSED = ("note", "localLore", "scriptstate", "modules")


def read(file: Json, chat: ChatFile, macros: Macros) -> None:
    data = file.get("data")
    if isinstance(data, list) and len(data) != 1:
        raise Invalid(f"This file holds {len(data):,} chats. Export them from RisuAI one at a time.")
    data = mapping(data[0] if isinstance(data, list) else data)
    if not isinstance(rows := data.get("message"), list):
        raise Invalid("This RisuAI chat has no list of messages under `data.message`.")
    cut = max((n for n, row in enumerate(rows, 1) if mapping(row).get("disabled") == "allBefore"), default=0)
    for number, row in enumerate(rows, start=1):
        message = _message(row, number, chat, macros, hidden=number <= cut)
        chat.add(message, row.get("time"), f"message {number}")
    indexes = {str(row["chatId"]): index for index, row in enumerate(rows) if row.get("chatId")}
    chat.summarize(_summaries(data, indexes, macros, chat.report))
    chat.report.leave_out(file, but=("type", "ver", "data"))
    chat.name(data.get("name"))
    if unsourced := [name for name in UNSOURCED if data.get(name)]:
        chat.report.note("These name no messages as their source, so they are left out", *unsourced)
    if unused := [name for name in UNUSED if data.get(name)]:
        chat.report.note("These settings of the chat are kept for export, but have no effect", *unused)
    kept = {name: value for name, value in data.items() if name not in ("message", *SUMMARIES, *UNSOURCED)}
    chat.header = {"chat_metadata": {"risu": kept}}


def _message(row: Any, number: int, chat: ChatFile, macros: Macros, *, hidden: bool) -> Message:
    if not isinstance(row, dict) or row.get("role") not in ("user", "char") or "data" not in row:
        raise Invalid(f"Message {number} must have `data`, and `user` or `char` as its `role`.")
    written = text_of(row["data"], f"Message {number}: data")
    rest = without_copies({name: row[name] for name in row if name not in READ}, [written], chat.report)
    return Message(
        "user" if row["role"] == "user" else "assistant",
        macros.fill_names(written),  # RisuAI stores them unfilled.
        hidden=hidden or is_set(row.get("disabled")) or is_set(row.get("isComment")),
        origin={KEY: {"row": {"extra": {"risu": rest}}}},
    )


def _summaries(
    data: Json, indexes: dict[str, int], macros: Macros, report: Report
) -> Iterator[tuple[str, Numbers, bool]]:
    for name, listed in SUMMARIES.items():
        report.leave_out(mapping(data.get(name)), but=(listed,))
        for summary in list_of(mapping(data.get(name)).get(listed), f"{name}.{listed}"):
            if not isinstance(summary, dict):
                raise Invalid(f"Each of {name}.{listed} must be an object.")
            report.leave_out(summary, but=("text", "chatMemos", "isImportant"))
            memos = map(str, list_of(summary.get("chatMemos"), "A summary's chatMemos"))
            sources = Numbers.of(indexes[memo] for memo in memos if memo in indexes)
            text = macros.fill_names(text_of(summary.get("text"), "A summary's text"))
            yield text, sources, is_set(summary.get("isImportant"))
