"""Converts a file's bytes to what is stored, and back. All of it is slow enough to belong in a thread."""

import json
from dataclasses import dataclass
from typing import Literal

from gieok_gateway.base.api import TooLarge
from gieok_gateway.base.files.documents import Json, mapping, write
from gieok_gateway.base.files.report import Report
from gieok_gateway.catalog.characters.schemas import CharacterDetail, CharacterDraft
from gieok_gateway.catalog.lore.books import Book
from gieok_gateway.catalog.lore.parsing import read_lorebook
from gieok_gateway.features.card_files import avatars, containers, png
from gieok_gateway.features.card_files.card import V2, V3, read_card, write_card
from gieok_gateway.features.card_files.kinds import WrongKind
from gieok_gateway.features.card_files.world_info import as_character_book
from gieok_runtime.problems import Invalid, Problem

Format = Literal["json", "png"]


@dataclass(frozen=True)
class Card:
    draft: CharacterDraft
    text: str
    book: Book | None
    avatar: bytes | None


def read_card_file(data: bytes, report: Report) -> Card:
    card, picture = containers.unpack(data, report)
    draft = read_card(card, report)
    books = [holder.pop("character_book", None) for holder in (mapping(card.get("data")), card)]
    if (book := books[0] or books[1]) and not isinstance(book, dict):
        raise Invalid("The card's character_book must be an object.")
    stored = _book({**book, "entries": book.get("entries") or []}, report) if book else None
    try:
        avatar = avatars.redraw(picture) if picture else None
    except Problem as problem:
        avatar = None
        report.note(f"The character has no avatar. {problem.detail.removesuffix('.')}")
    return Card(draft, write(card), stored, avatar)


def read_lorebook_file(data: bytes, report: Report) -> Book:
    if data.startswith(containers.BINARY):
        containers.unpack(data, report)
        raise WrongKind("card")
    return _book(containers.document(data, "lorebook", report), report)


def joined(kept: str, added: Book) -> Book:
    """An added entry takes the place of one with the same text. The book keeps its own settings."""
    old, new = json.loads(kept), json.loads(added.text)
    texts = {str(entry.get("content")) for entry in new["entries"]}
    others = [entry for entry in old["entries"] if str(entry.get("content")) not in texts]
    book = _book({**new, **old, "entries": others + new["entries"]}, Report())
    if len(book.text.encode()) > containers.JSON_BYTES:
        raise TooLarge(f"With these entries the lorebook would be over {containers.JSON_BYTES >> 20} MB.")
    return book


def write_card_file(
    character: CharacterDetail, imported: str | None, book: str | None, avatar: bytes | None, form: Format
) -> bytes:
    card = write_card(character, json.loads(imported or "null"), json.loads(book or "null"))
    if form == "json":
        return write(card, indent=2).encode()
    texts = {"chara": write(card | {"spec": V2, "spec_version": "2.0"} if card["spec"] == V3 else card)}
    if card["spec"] == V3:
        texts["ccv3"] = write(card)
    return png.with_texts(avatars.as_png(avatar), {word: text.encode() for word, text in texts.items()})


def _book(file: Json, report: Report) -> Book:
    read_lorebook(book := as_character_book(file), report)
    return Book(write(book), len(book["entries"]))
