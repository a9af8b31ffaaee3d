"""Adds the characters that a new installation begins with."""

import tomllib
from pathlib import Path

from gieok_gateway.catalog.characters import repository
from gieok_gateway.catalog.characters.schemas import CharacterDraft
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id


async def add_starters(database: Database) -> None:
    async with database.transaction() as db:
        for file, draft in _read().items():
            if await repository.mark_starter_added(db, file):
                await repository.add(db, None, new_id(), draft)


def _read() -> dict[str, CharacterDraft]:
    return {
        path.name: CharacterDraft(
            **tomllib.loads(path.read_text(encoding="utf-8")), published=True, show_definition=True
        )
        for path in sorted((Path(__file__).parent / "cast").glob("*.toml"))
    }
