from uuid import UUID

from litestar import Router, delete, get, patch, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody

from gieok_gateway.base.accounts.guards import admin_only
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import PAGE_SIZE, Limit, NumberCursor, Page, Search, page, storable
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.catalog.characters import repository
from gieok_gateway.catalog.characters.access import add_character, own_character, visible_character
from gieok_gateway.catalog.characters.schemas import (
    Audience,
    CharacterChange,
    CharacterDetail,
    CharacterDraft,
    CharacterSummary,
    Featured,
)
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Conflict, Invalid, NotFound


@post("/characters")
async def create_character(
    data: JSONBody[CharacterDraft],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
) -> CharacterDetail:
    """Creates a character, which is private unless `published` is true."""
    character_id = new_id()
    async with database.transaction() as db:
        if earlier := await idempotency.claim(db, [character_id]):
            return await visible_character(db, user, earlier[0])
        await add_character(db, user, character_id, data)
        return await visible_character(db, user, character_id)


@get("/characters")
async def list_characters(
    user: NamedDependency[User],
    database: NamedDependency[Database],
    search: Search = "",
    audience: FromQuery[Audience | None] = None,
    mine: FromQuery[bool | None] = None,
    featured: FromQuery[bool | None] = None,
    limit: Limit = PAGE_SIZE,
    cursor: NumberCursor = None,
) -> Page[CharacterSummary]:
    """Lists your characters and the published ones: featured first, then the newest."""
    offset = cursor or 0
    async with database.connection() as db:
        found = await repository.gallery(
            db,
            user.id,
            search=storable(search),
            audience=audience,
            mine=mine,
            featured=featured,
            offset=offset,
            limit=limit + 1,
        )
    return page(found, limit, lambda _: offset + limit)


@get("/characters/{character_id:uuid}")
async def get_character(
    character_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> CharacterDetail:
    async with database.connection() as db:
        return await visible_character(db, user, character_id)


@patch("/characters/{character_id:uuid}")
async def change_character(
    character_id: FromPath[UUID],
    data: JSONBody[CharacterChange],
    user: NamedDependency[User],
    database: NamedDependency[Database],
) -> CharacterDetail:
    fields = data.model_dump(include=data.model_fields_set)
    async with database.transaction() as db:
        if not await repository.change(db, user.id, character_id, fields):
            raise NotFound("character of yours")
        return await visible_character(db, user, character_id)


@delete("/characters/{character_id:uuid}")
async def delete_character(
    character_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> None:
    """Delete your conversations with it first. Other users can still read theirs, but not go on."""
    async with database.transaction() as db:
        await own_character(db, user, character_id)
        if await repository.has_conversations(db, user.id, character_id):
            raise Conflict("character_in_use", "Delete your conversations with this character first.")
        await repository.delete(db, user.id, character_id)


@put("/admin/featured", guards=[admin_only])
async def set_featured(data: JSONBody[Featured], database: NamedDependency[Database]) -> Featured:
    """Replaces the featured list."""
    async with database.transaction() as db:
        if missing := set(data.character_ids) - await repository.feature(db, data.character_ids):
            raise Invalid(f"Only published characters can be featured, and {min(missing)} is none.")
    return data


@post("/admin/characters/{character_id:uuid}/unpublish", guards=[admin_only], status_code=204)
async def unpublish_character(character_id: FromPath[UUID], database: NamedDependency[Database]) -> None:
    async with database.connection() as db:
        if not await repository.unpublish(db, character_id):
            raise NotFound("published character")


ROUTES = [
    Router(
        "/v1",
        tags=["Characters"],
        route_handlers=[
            create_character,
            list_characters,
            get_character,
            change_character,
            delete_character,
            set_featured,
            unpublish_character,
        ],
    )
]
