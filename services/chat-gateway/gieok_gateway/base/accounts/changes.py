"""Both a user and an admin can make these changes to an account."""

from uuid import UUID

from gieok_gateway.base.accounts import logins_repository as logins
from gieok_gateway.base.accounts import repository
from gieok_gateway.base.accounts.logins_repository import Credentials
from gieok_gateway.base.accounts.schemas import Issued
from gieok_gateway.base.accounts.tokens import issue_key
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_runtime.database import Connection, Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Invalid, NotFound


async def add_key(database: Database, idempotency: IdempotencyKey, user_id: UUID, name: str) -> Issued:
    async with database.transaction() as db:
        (token_id,) = await idempotency.claim(db, [fresh := new_id()]) or [fresh]
        return await issue_key(db, user_id, token_id, name)


async def revoke(database: Database, user_id: UUID, token_id: UUID) -> None:
    async with database.connection() as db:
        if not await repository.delete_token(db, user_id, token_id):
            raise NotFound("token")


async def locked_credentials(db: Connection, user_id: UUID) -> Credentials | None:
    """Returns the user's credentials, which cannot change until the transaction ends."""
    if not await repository.lock(db, user_id):
        raise NotFound("user")
    return await logins.of(db, user_id)


async def set_password(
    db: Connection, user_id: UUID, login: str | None, password_hash: str, keep_session: UUID | None = None
) -> None:
    old = await locked_credentials(db, user_id)
    if not (login := login or (old.login if old else None)):
        raise Invalid("login: the account has none yet, so give one")
    await logins.store(db, Credentials(user_id, login, password_hash))
    await repository.end_sessions(db, user_id, keep_session)
    await repository.end_invitations(db, user_id)
