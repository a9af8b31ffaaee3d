"""These routes show and change the operator's rules."""

from litestar import Router, get, put
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_gateway.base.accounts.guards import admin_only
from gieok_gateway.base.api import PAGE_SIZE, Limit, NumberCursor, Page, page
from gieok_gateway.catalog.rules.schemas import Rules, RulesDraft
from gieok_gateway.catalog.rules.versions import RuleVersions
from gieok_runtime.database import Database


@get()
async def get_rules(database: NamedDependency[Database], rules: NamedDependency[RuleVersions]) -> Rules:
    async with database.connection() as db:
        return await rules.current(db)


@put()
async def set_rules(
    data: JSONBody[RulesDraft], database: NamedDependency[Database], rules: NamedDependency[RuleVersions]
) -> Rules:
    """Saves a new version, which is in force from the next reply. To go back, save an earlier one's text."""
    async with database.connection() as db:
        return await rules.save(db, data)


@get("/versions")
async def list_rule_versions(
    database: NamedDependency[Database],
    rules: NamedDependency[RuleVersions],
    limit: Limit = PAGE_SIZE,
    cursor: NumberCursor = None,
) -> Page[Rules]:
    """Lists every version, newest first."""
    async with database.connection() as db:
        return page(await rules.newest(db, limit + 1, cursor), limit, lambda last: last.version)


ROUTES = [
    Router(
        "/v1/admin/rules",
        route_handlers=[get_rules, set_rules, list_rule_versions],
        guards=[admin_only],
        tags=["Settings"],
    )
]
