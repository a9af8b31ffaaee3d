"""An admin creates and manages any account through these routes."""

from dataclasses import replace
from hashlib import sha256
from uuid import UUID

from litestar import Router, delete, get, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from gieok_gateway.base.accounts import changes, repository, users
from gieok_gateway.base.accounts.guards import admin_only
from gieok_gateway.base.accounts.passwords import Passwords
from gieok_gateway.base.accounts.schemas import Account, Issued, PasswordReset, Token, TokenDraft, UserDraft
from gieok_gateway.base.accounts.tokens import issue_invitation, issue_key
from gieok_gateway.base.api import PAGE_SIZE, IdCursor, Limit, Page, Search, page, storable
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.settings import Settings
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id


@post("/")
async def create_user(
    data: JSONBody[UserDraft],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
    passwords: NamedDependency[Passwords],
    settings: NamedDependency[Settings],
) -> Issued:
    """Creates a user. `id` is the user's. A repeat under the same idempotency key issues another token."""
    password_hash = await passwords.hash(data.password) if data.password else None
    # The key's record holds a fast hash of the body, from which a password could be guessed.
    left_out = {"password"} if data.invite else {"password", "invite"}
    idempotency = replace(
        idempotency, body_hash=sha256(data.model_dump_json(exclude=left_out).encode()).digest()
    )
    async with database.transaction() as db:
        if earlier := await idempotency.claim(db, [user_id := new_id()]):
            user_id = earlier[0]
        else:
            time_zone = data.time_zone or settings.time_zone
            await repository.add_user(db, user_id, data.name, data.admin, time_zone)
            if password_hash:
                await changes.set_password(db, user_id, data.login, password_hash)
        first = issue_invitation(db, user_id) if data.invite else issue_key(db, user_id, new_id(), "first")
        return (await first).model_copy(update={"id": user_id})


@get("/")
async def list_users(
    database: NamedDependency[Database],
    search: Search = "",
    limit: Limit = PAGE_SIZE,
    cursor: IdCursor = None,
) -> Page[Account]:
    """Lists users. `search` looks in names and logins."""
    async with database.connection() as db:
        found = await repository.accounts(db, storable(search), cursor, limit + 1)
    return page(found, limit, lambda last: last.id)


@get("/{user_id:uuid}")
async def get_user(user_id: FromPath[UUID], database: NamedDependency[Database]) -> Account:
    async with database.connection() as db:
        return await users.require(db, user_id)


@put("/{user_id:uuid}/password", status_code=204)
async def reset_password(
    user_id: FromPath[UUID],
    data: JSONBody[PasswordReset],
    database: NamedDependency[Database],
    passwords: NamedDependency[Passwords],
) -> None:
    """Ends all of the user's sessions and their invitation. API keys stay."""
    password_hash = await passwords.hash(data.password)
    async with database.transaction() as db:
        await changes.set_password(db, user_id, data.login, password_hash)


@post("/{user_id:uuid}/invitations")
async def invite_user(user_id: FromPath[UUID], database: NamedDependency[Database]) -> Issued:
    """Issues a token for the link `/#token=…`. `id` is the token's.

    It ends after seven days, when the user's password is set, or when another invitation is issued.
    """
    async with database.transaction() as db:
        return await issue_invitation(db, user_id)


@post("/{user_id:uuid}/tokens")
async def create_user_token(
    user_id: FromPath[UUID],
    data: JSONBody[TokenDraft],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
) -> Issued:
    """Issues an API key for the user. `id` is the key's."""
    return await changes.add_key(database, idempotency, user_id, data.name)


@get("/{user_id:uuid}/tokens")
async def list_user_tokens(
    user_id: FromPath[UUID],
    database: NamedDependency[Database],
    limit: Limit = PAGE_SIZE,
    cursor: IdCursor = None,
) -> Page[Token]:
    async with database.connection() as db:
        await users.require(db, user_id)
        return page(await repository.tokens(db, user_id, cursor, limit + 1), limit, lambda last: last.id)


@delete("/{user_id:uuid}/tokens/{token_id:uuid}")
async def revoke_user_token(
    user_id: FromPath[UUID], token_id: FromPath[UUID], database: NamedDependency[Database]
) -> None:
    await changes.revoke(database, user_id, token_id)


ROUTES = [
    Router(
        "/v1/admin/users",
        tags=["Admin: users"],
        guards=[admin_only],
        route_handlers=[
            create_user,
            list_users,
            get_user,
            reset_password,
            invite_user,
            create_user_token,
            list_user_tokens,
            revoke_user_token,
        ],
    )
]
