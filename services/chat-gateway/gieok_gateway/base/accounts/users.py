"""Other packages find and register users here."""

from uuid import UUID

from gieok_gateway.base.accounts import repository
from gieok_gateway.base.accounts.schemas import Account
from gieok_runtime.database import Connection
from gieok_runtime.ids import new_id
from gieok_runtime.problems import NotFound


async def register(db: Connection, name: str, time_zone: str) -> UUID:
    """Opens an ordinary account, and returns its id."""
    await repository.add_user(db, user_id := new_id(), name, False, time_zone)
    return user_id


async def find(db: Connection, user_id: UUID) -> Account | None:
    return await repository.account(db, user_id)


async def require(db: Connection, user_id: UUID) -> Account:
    if account := await find(db, user_id):
        return account
    raise NotFound("user")
