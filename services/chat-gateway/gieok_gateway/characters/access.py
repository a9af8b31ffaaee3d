"""Who may see a character, and who may change it."""

from uuid import UUID

from gieok_gateway.accounts.access import User
from gieok_gateway.characters import repository
from gieok_gateway.characters.schemas import CharacterDetail
from gieok_runtime.database import Connection
from gieok_runtime.problems import NotFound


async def visible_character(db: Connection, user: User, character_id: UUID) -> CharacterDetail:
    if character := await repository.find(db, user.id, character_id):
        return character
    raise NotFound("character")


async def own_character(db: Connection, user: User, character_id: UUID) -> None:
    """Locks it for the rest of the transaction."""
    if not await repository.lock(db, user.id, character_id):
        raise NotFound("character of yours")
