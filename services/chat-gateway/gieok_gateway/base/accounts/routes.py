from uuid import UUID

from litestar import Router, delete, get, patch, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from gieok_gateway.base.accounts import admin_routes, changes, repository, sign_in_routes, users
from gieok_gateway.base.accounts.schemas import Account, Issued, Token, TokenDraft, User, UserChange
from gieok_gateway.base.api import PAGE_SIZE, IdCursor, Limit, Page, page
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_runtime.database import Database


@get("/")
async def get_me(user: NamedDependency[User], database: NamedDependency[Database]) -> Account:
    async with database.connection() as db:
        return await users.require(db, user.id)


@patch("/")
async def change_me(
    data: JSONBody[UserChange], user: NamedDependency[User], database: NamedDependency[Database]
) -> Account:
    """The time zone is the one in which "tomorrow" and the dates of memories are read."""
    async with database.connection() as db:
        await repository.update_user(db, user.model_copy(update=data.model_dump(exclude_none=True)))
        return await users.require(db, user.id)


@post("/tokens")
async def create_token(
    data: JSONBody[TokenDraft],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
) -> Issued:
    """Issues an API key. A repeat under the same idempotency key replaces its secret."""
    return await changes.add_key(database, idempotency, user.id, data.name)


@get("/tokens")
async def list_tokens(
    user: NamedDependency[User],
    database: NamedDependency[Database],
    limit: Limit = PAGE_SIZE,
    cursor: IdCursor = None,
) -> Page[Token]:
    """Lists your API keys, open sessions and any invitation."""
    async with database.connection() as db:
        return page(await repository.tokens(db, user.id, cursor, limit + 1), limit, lambda last: last.id)


@delete("/tokens/{token_id:uuid}")
async def revoke_token(
    token_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> None:
    await changes.revoke(database, user.id, token_id)


ROUTES = [
    Router(
        "/v1/me",
        tags=["Account"],
        route_handlers=[get_me, change_me, create_token, list_tokens, revoke_token],
    ),
    *sign_in_routes.ROUTES,
    *admin_routes.ROUTES,
]
OPEN_ROUTES = sign_in_routes.OPEN_ROUTES
