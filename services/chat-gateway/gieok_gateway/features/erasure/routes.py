from uuid import UUID

from litestar import delete
from litestar.di import NamedDependency
from litestar.params import FromPath

from gieok_gateway.base.accounts.guards import admin_only
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.features.erasure.erase import erase
from gieok_runtime.database import Database
from gieok_runtime.events.outbox import Outbox


@delete("/v1/me", tags=["Account"])
async def erase_me(
    user: NamedDependency[User],
    database: NamedDependency[Database],
    outbox: NamedDependency[Outbox],
    billing: NamedDependency[Billing],
) -> None:
    """Erases the account from every service. The ledger keeps its entries, with nothing personal."""
    await erase(database, outbox, billing, user.id)


@delete("/v1/admin/users/{user_id:uuid}", tags=["Admin: users"], guards=[admin_only])
async def erase_user(
    user_id: FromPath[UUID],
    database: NamedDependency[Database],
    outbox: NamedDependency[Outbox],
    billing: NamedDependency[Billing],
) -> None:
    """Erases the account as if the user had called `DELETE /v1/me`."""
    await erase(database, outbox, billing, user_id)


ROUTES = [erase_me, erase_user]
