"""A user's settings for one character fall back to their own defaults, and those to ours."""

from uuid import UUID

from litestar import Router, get, patch, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import MaxPrice
from gieok_gateway.catalog.characters.access import visible_character
from gieok_gateway.catalog.models.schemas import FREE_MODEL
from gieok_gateway.catalog.preferences import persona_routes, repository
from gieok_gateway.catalog.preferences.repository import Choices
from gieok_gateway.catalog.preferences.schemas import ChatSettings, SettingsInForce
from gieok_runtime.database import Connection, Database
from gieok_runtime.ids import NOBODY
from gieok_runtime.problems import PriceChanged


@get("/me/settings")
async def get_default_settings(
    user: NamedDependency[User], database: NamedDependency[Database]
) -> SettingsInForce:
    async with database.connection() as db:
        return await _in_force(db, user, NOBODY)


@put("/me/settings")
async def set_default_settings(
    data: JSONBody[ChatSettings],
    user: NamedDependency[User],
    database: NamedDependency[Database],
    max_price: MaxPrice = None,
) -> SettingsInForce:
    """Replaces your defaults."""
    return await _choose(database, user, None, data, max_price, keep_others=False)


@patch("/me/settings")
async def change_default_settings(
    data: JSONBody[ChatSettings],
    user: NamedDependency[User],
    database: NamedDependency[Database],
    max_price: MaxPrice = None,
) -> SettingsInForce:
    """Fields that are left out keep their value."""
    return await _choose(database, user, None, data, max_price, keep_others=True)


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
    max_price: MaxPrice = None,
) -> SettingsInForce:
    """Replaces your choices for this character. What you leave out follows your defaults."""
    return await _choose(database, user, character_id, data, max_price, keep_others=False)


@patch("/characters/{character_id:uuid}/settings")
async def change_character_settings(
    character_id: FromPath[UUID],
    data: JSONBody[ChatSettings],
    user: NamedDependency[User],
    database: NamedDependency[Database],
    max_price: MaxPrice = None,
) -> SettingsInForce:
    """Fields that are left out keep their value."""
    return await _choose(database, user, character_id, data, max_price, keep_others=True)


async def _choose(
    database: Database,
    user: User,
    character_id: UUID | None,
    settings: ChatSettings,
    max_price: int | None,
    *,
    keep_others: bool,
) -> SettingsInForce:
    """Without a character, these are the user's defaults."""
    async with database.transaction() as db:
        if character_id:
            await visible_character(db, user, character_id)
        if settings.persona_id:
            await repository.persona(db, user.id, settings.persona_id)
        price = None
        if settings.summary_model != FREE_MODEL:
            price = await repository.summary_price(db, settings.summary_model)
            if max_price is not None and price > max_price:
                raise PriceChanged(price)
        choices = Choices(settings.model_dump(exclude_unset=True), price)
        await repository.choose(db, user.id, character_id or NOBODY, choices, keep_others=keep_others)
        return await _in_force(db, user, character_id or NOBODY)


async def _in_force(db: Connection, user: User, character_id: UUID) -> SettingsInForce:
    defaults, own = [await repository.choices(db, user.id, each) for each in (NOBODY, character_id)]
    return SettingsInForce(
        chosen=own.chosen,
        effective=ChatSettings(**defaults.chosen | own.chosen),
        summary_price=(own if "summary_model" in own.chosen else defaults).summary_price,
    )


ROUTES = [
    *persona_routes.ROUTES,
    Router(
        "/v1",
        tags=["Settings"],
        route_handlers=[
            get_default_settings,
            set_default_settings,
            change_default_settings,
            get_character_settings,
            set_character_settings,
            change_character_settings,
        ],
    ),
]
