"""These routes switch the OpenAI-compatible endpoint off and on."""

from litestar import Router, get, put
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_gateway.base.accounts.guards import admin_only
from gieok_gateway.base.api import Body
from gieok_gateway.features.completions import repository
from gieok_runtime.database import Connection, Database
from gieok_runtime.problems import Problem


class EndpointSwitch(Body):
    enabled: bool


async def require_enabled(db: Connection) -> None:
    if not await repository.is_enabled(db):
        raise Problem(
            "endpoint_off", "The operator has switched the OpenAI-compatible endpoint off.", status=403
        )


@get()
async def get_openai_endpoint(database: NamedDependency[Database]) -> EndpointSwitch:
    async with database.connection() as db:
        return EndpointSwitch(enabled=await repository.is_enabled(db))


@put()
async def switch_openai_endpoint(
    data: JSONBody[EndpointSwitch], database: NamedDependency[Database]
) -> EndpointSwitch:
    """While it is off, `/v1/models` and `/v1/chat/completions` answer 403."""
    async with database.connection() as db:
        await repository.set_enabled(db, enabled=data.enabled)
    return data


ROUTER = Router(
    "/v1/admin/openai-endpoint",
    route_handlers=[get_openai_endpoint, switch_openai_endpoint],
    guards=[admin_only],
    tags=["Settings"],
)
