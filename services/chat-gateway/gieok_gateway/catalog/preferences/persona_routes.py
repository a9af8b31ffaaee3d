"""These routes manage personas. A persona is who the user is in a story."""

from uuid import UUID

from litestar import Router, delete, get, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import PAGE_SIZE, IdCursor, Limit, Page, page
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.catalog.preferences import repository
from gieok_gateway.catalog.preferences.schemas import Persona, PersonaDraft
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id


@post()
async def create_persona(
    data: JSONBody[PersonaDraft],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
) -> Persona:
    """Creates a persona. Choose it in your settings, for all characters or for one."""
    persona = Persona(id=new_id(), **data.model_dump())
    async with database.transaction() as db:
        if earlier := await idempotency.claim(db, [persona.id]):
            return await repository.persona(db, user.id, earlier[0])
        await repository.save_persona(db, user.id, persona)
    return persona


@get()
async def list_personas(
    user: NamedDependency[User],
    database: NamedDependency[Database],
    limit: Limit = PAGE_SIZE,
    cursor: IdCursor = None,
) -> Page[Persona]:
    async with database.connection() as db:
        return page(await repository.personas(db, user.id, cursor, limit + 1), limit, lambda last: last.id)


@put("/{persona_id:uuid}")
async def replace_persona(
    persona_id: FromPath[UUID],
    data: JSONBody[PersonaDraft],
    user: NamedDependency[User],
    database: NamedDependency[Database],
) -> Persona:
    """A description that is left out stays as it is."""
    given = data.model_dump(exclude_unset=True)
    async with database.transaction() as db:
        persona = (await repository.persona(db, user.id, persona_id)).model_copy(update=given)
        await repository.save_persona(db, user.id, persona)
    return persona


@delete("/{persona_id:uuid}")
async def delete_persona(
    persona_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> None:
    async with database.transaction() as db:
        await repository.persona(db, user.id, persona_id)
        await repository.delete_persona(db, user.id, persona_id)


ROUTES = [
    Router(
        "/v1/personas",
        tags=["Personas"],
        route_handlers=[create_persona, list_personas, replace_persona, delete_persona],
    )
]
