"""Picks the reader for a chat file by its content. A new format is added here."""

from collections.abc import Iterable
from datetime import tzinfo
from itertools import chain, islice
from typing import Any

from gieok_gateway.base.files.documents import read_values
from gieok_gateway.base.files.report import Report
from gieok_gateway.catalog.characters.macros import Macros
from gieok_gateway.features.card_files import containers
from gieok_gateway.features.card_files.kinds import WrongKind, expect, is_risu_chat
from gieok_gateway.features.chat_files import risu, sillytavern
from gieok_gateway.features.chat_files.transcript import ChatFile
from gieok_runtime.problems import Invalid, Problem

UNKNOWN = "This is not a chat: it must be SillyTavern's JSON Lines or RisuAI's JSON export."


def read_chat_file(data: bytes, zone: tzinfo, macros: Macros) -> ChatFile:
    chat = ChatFile(zone, Report())
    if data.startswith(containers.BINARY):
        try:
            containers.unpack(data, chat.report)
        except Problem as problem:
            raise Invalid(UNKNOWN) from problem
        raise WrongKind("card")
    values = read_values(data, chat.report)
    line, first = next(values)
    if not expect("chat", first):
        raise Invalid(UNKNOWN)
    if is_risu_chat(first) or isinstance(first, list):
        for line, _ in islice(values, 1):
            raise Invalid(f"Line {line}: more JSON follows the chat. A file may hold only one.")
    if is_risu_chat(first):
        risu.read(first, chat, macros)
    else:
        rows: Iterable[tuple[int, Any]] = chain([(line, first)], values)
        unit, rows = ("item", enumerate(first, 1)) if isinstance(first, list) else ("line", rows)
        sillytavern.read(((f"{unit} {number}", row) for number, row in rows), chat)
    return chat
