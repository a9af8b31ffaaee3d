"""A user's settings for one character fall back to their own defaults, and those to ours."""

from uuid import UUID

from litestar import Router, get, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from gieok_gateway.accounts.access import User
from gieok_gateway.characters.access import visible_character
from gieok_gateway.preferences import persona_routes, repository, summary_model_routes
from gieok_gateway.preferences.schemas import FREE_MODEL, ChatSettings, SettingsInForce
from gieok_runtime.database import Connection, Database
from gieok_runtime.ids import NOBODY
from gieok_runtime.problems import NotFound


@get("/me/settings")
async def get_default_settings(
    user: NamedDependency[User], database: NamedDependency[Database]
) -> SettingsInForce:
    async with database.connection() as db:
        return await _in_force(db, user, NOBODY)


@put("/me/settings")
async def set_default_settings(
    data: JSONBody[ChatSettings], user: NamedDependency[User], database: NamedDependency[Database]
) -> SettingsInForce:
    """Replaces your defaults."""
    async with database.transaction() as db:
        return await _choose(db, user, NOBODY, data)


@get("/characters/{character_id:uuid}/settings")
async def get_character_settings(
    character_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> SettingsInForce:
    async with database.connection() as db:
        await visible_character(db, user, character_id)
        return await _in_force(db, user, character_id)


@put("/characters/{character_id:uuid}/settings")
async def set_character_settings(
    character_id: FromPath[UUID],
    data: JSONBody[ChatSettings],
    user: NamedDependency[User],
    database: NamedDependency[Database],
) -> SettingsInForce:
    """Replaces your choices for this character. What you leave out follows your defaults."""
    async with database.transaction() as db:
        await visible_character(db, user, character_id)
        return await _choose(db, user, character_id, data)


async def _choose(db: Connection, user: User, character_id: UUID, settings: ChatSettings) -> SettingsInForce:
    if settings.persona_id:
        await repository.persona(db, user.id, settings.persona_id)
    if settings.summary_model not in (FREE_MODEL, *(each.id for each in await repository.summary_models(db))):
        raise NotFound("summary model")
    await repository.choose(db, user.id, character_id, settings)
    return await _in_force(db, user, character_id)


async def _in_force(db: Connection, user: User, character_id: UUID) -> SettingsInForce:
    defaults, chosen = [await repository.chosen(db, user.id, each) for each in (NOBODY, character_id)]
    return SettingsInForce(chosen=chosen, effective=ChatSettings(**defaults | chosen))


ROUTES = [
    *persona_routes.ROUTES,
    *summary_model_routes.ROUTES,
    Router(
        "/v1",
        tags=["Settings"],
        route_handlers=[
            get_default_settings,
            set_default_settings,
            get_character_settings,
            set_character_settings,
        ],
    ),
]
