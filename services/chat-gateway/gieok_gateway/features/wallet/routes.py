from litestar import Router, get
from litestar.di import NamedDependency
from litestar.response import Stream

from gieok_contracts.gems import Balance, Price, Statement
from gieok_gateway.base.accounts.guards import admin_only
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import PAGE_SIZE, Limit, NumberCursor, Page
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.catalog.models.chat import REPLY_ACTIONS, ChatModels
from gieok_gateway.features.wallet import admin_routes, price_routes, statements, usage_routes
from gieok_runtime.peers import Peers


@get("/v1/wallet")
async def get_wallet(user: NamedDependency[User], peers: NamedDependency[Peers]) -> Balance:
    """Returns the balance by kind, with today's daily gems in it, and what expires when."""
    return await statements.balance(peers, user.id)


@get("/v1/wallet/statement")
async def get_statement(
    user: NamedDependency[User],
    peers: NamedDependency[Peers],
    limit: Limit = PAGE_SIZE,
    cursor: NumberCursor = None,
) -> Statement:
    """Lists the wallet's entries, newest first."""
    if cursor is None:
        await statements.balance(peers, user.id)  # This writes what is due, such as today's grant.
    return await statements.page(peers, user.id, limit, cursor, notes=False)


@get("/v1/wallet/statement.csv", media_type="text/csv")
async def export_statement(user: NamedDependency[User], peers: NamedDependency[Peers]) -> Stream:
    """Exports every entry, newest first, for a spreadsheet."""
    await statements.balance(peers, user.id)
    return await statements.as_csv(peers, user.id, notes=False)


@get("/v1/prices")
async def list_prices(billing: NamedDependency[Billing], models: NamedDependency[ChatModels]) -> Page[Price]:
    """Lists what one unit of each action costs you. The list is whole, on one page.

    `/v1/chat-models` has the price of a reply from each model.
    """
    free = REPLY_ACTIONS if models.default.is_none else ()
    prices = (await billing.prices()).items
    return Page(
        items=[Price(reason=each.reason, amount=0) if each.reason in free else each for each in prices]
    )


ROUTES = [
    Router("/", route_handlers=[get_wallet, get_statement, export_statement, list_prices], tags=["Gems"]),
    Router(
        "/v1/admin",
        route_handlers=[*admin_routes.ROUTES, *price_routes.ROUTES, *usage_routes.ROUTES],
        guards=[admin_only],
        tags=["Admin: gems"],
    ),
]
