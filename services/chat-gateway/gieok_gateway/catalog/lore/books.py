"""Stores lorebooks as JSON, and keeps those in use compiled. The caller has checked who may use one."""

import asyncio
import json
from dataclasses import dataclass
from uuid import UUID

from cachetools import TTLCache

from gieok_gateway.base.files.report import Report
from gieok_gateway.catalog.lore import repository
from gieok_gateway.catalog.lore.parsing import read_lorebook
from gieok_gateway.catalog.lore.selection import Lorebook
from gieok_runtime.database import Connection

KEPT_CHARACTERS, KEPT_SECONDS = 64 * 2**20, 1_800

# By version, whose text never changes, with that text's length.
_lore: TTLCache[UUID, tuple[Lorebook, int]] = TTLCache(
    KEPT_CHARACTERS, KEPT_SECONDS, getsizeof=lambda kept: min(kept[1], KEPT_CHARACTERS)
)


@dataclass(frozen=True)
class Book:
    """This is a lorebook as it is stored."""

    text: str
    entries: int


async def save(db: Connection, user_id: UUID, character_id: UUID, book: Book) -> None:
    await repository.put_lorebook(db, user_id, character_id, book.text, book.entries)


async def text_of(db: Connection, character_id: UUID) -> str | None:
    return await repository.lorebook(db, character_id)


async def delete(db: Connection, character_id: UUID) -> None:
    await repository.delete_lorebook(db, character_id)


async def drop_old_lore() -> None:
    _lore.expire()


async def compiled(db: Connection, character_id: UUID, version: UUID | None) -> Lorebook:
    if version is None:
        return Lorebook()
    if not (kept := _lore.get(version)):
        if not (text := await repository.lorebook(db, character_id, version)):
            return Lorebook()
        book = await asyncio.to_thread(lambda: read_lorebook(json.loads(text), Report()))
        kept = _lore[version] = book, len(text)
    return kept[0]
