"""Lorebooks that are ready to be matched. A turn reads and compiles one only if it was not used lately."""

import asyncio
import json
from uuid import UUID

from cachetools import TTLCache

from gieok_gateway.base.files.report import Report
from gieok_gateway.catalog.lore.parsing import read_lorebook
from gieok_gateway.catalog.lore.selection import Lorebook
from gieok_gateway.features.card_files import repository
from gieok_runtime.database import Connection

KEPT_CHARACTERS, KEPT_SECONDS = 64 * 2**20, 1_800

# By version, whose text never changes, with that text's length.
_lore: TTLCache[UUID, tuple[Lorebook, int]] = TTLCache(
    KEPT_CHARACTERS, KEPT_SECONDS, getsizeof=lambda kept: min(kept[1], KEPT_CHARACTERS)
)


async def drop_old_lore() -> None:
    _lore.expire()


async def lore(db: Connection, character_id: UUID, version: UUID | None) -> Lorebook:
    if version is None:
        return Lorebook()
    if not (kept := _lore.get(version)):
        if not (text := await repository.lorebook(db, character_id, version)):
            return Lorebook()
        book = await asyncio.to_thread(lambda: read_lorebook(json.loads(text), Report()))
        kept = _lore[version] = book, len(text)
    return kept[0]
