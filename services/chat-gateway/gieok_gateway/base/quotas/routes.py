from litestar import get
from litestar.di import NamedDependency

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import Answer
from gieok_gateway.base.quotas import repository as storage_repository
from gieok_gateway.base.quotas.quota import Quota
from gieok_runtime.database import Database


class Storage(Answer):
    bytes: int
    """It counts every copy that a fork makes, and a kilobyte for each message, memory and other row."""
    limit: int | None
    """It is null while the limits are off."""


@get("/v1/me/storage", tags=["Account"])
async def get_storage(
    user: NamedDependency[User], database: NamedDependency[Database], quota: NamedDependency[Quota]
) -> Storage:
    async with database.connection() as db:
        return Storage(bytes=await storage_repository.stored_bytes(db, user.id), limit=quota.storage_bytes)


ROUTES = [get_storage]
