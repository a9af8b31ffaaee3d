"""Gives each user the characters that they may see, chat with or change."""

from uuid import UUID

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.catalog.characters import repository
from gieok_gateway.catalog.characters.public import public_part
from gieok_gateway.catalog.characters.schemas import CharacterDetail, CharacterDraft, CharacterSummary
from gieok_runtime.database import Connection
from gieok_runtime.problems import NotFound


async def add_character(db: Connection, owner: User, character_id: UUID, draft: CharacterDraft) -> None:
    await repository.add(db, owner.id, character_id, draft)


async def playable_character(db: Connection, user: User, character_id: UUID) -> CharacterDetail | None:
    """Returns the whole definition, which is for a prompt and never for an answer to the user."""
    return await repository.find(db, user.id, character_id)


async def playable_characters(db: Connection, user: User, limit: int) -> list[CharacterSummary]:
    """Lists the user's own characters and then the published ones, up to `limit` of each."""
    return [
        each
        for mine in (True, False)
        for each in await repository.gallery(db, user.id, mine=mine, offset=0, limit=limit)
    ]


async def visible_character(db: Connection, user: User, character_id: UUID) -> CharacterDetail:
    """Gives as much of the character as this user may read."""
    if not (character := await repository.find(db, user.id, character_id)):
        raise NotFound("character")
    if _is_open(character):
        return character
    return public_part(character, imported=await repository.is_imported(db, character_id))


async def whole_character(db: Connection, user: User, character_id: UUID) -> CharacterDetail:
    """Gives the character only if this user may read all of it, its card and its lore included."""
    if not _is_open(character := await visible_character(db, user, character_id)):
        raise NotFound("character of yours")
    return character


async def own_character(db: Connection, user: User, character_id: UUID) -> None:
    """Requires that the user owns the character, and locks it for the rest of the transaction."""
    if not await repository.lock(db, user.id, character_id):
        raise NotFound("character of yours")


def _is_open(character: CharacterDetail) -> bool:
    return character.mine or character.show_definition
