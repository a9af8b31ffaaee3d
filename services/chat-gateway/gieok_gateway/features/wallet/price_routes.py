"""These routes show and set the operator's prices."""

import re
from contextlib import suppress

from litestar import get, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from gieok_contracts.base import Service
from gieok_contracts.gems import REASON_PATTERN, NewPrice, Price, PriceChanges
from gieok_gateway.base.api import PAGE_SIZE, Limit, NumberCursor, Page
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.features.wallet import orders
from gieok_runtime.database import Database
from gieok_runtime.peers import Peers
from gieok_runtime.problems import Invalid, Unavailable


@get("/prices")
async def list_set_prices(billing: NamedDependency[Billing]) -> Page[Price]:
    """Lists the prices as they are set, although without a model no reply is charged."""
    return Page(items=(await billing.prices()).items)


@put("/prices/{reason:str}")
async def set_price(
    reason: FromPath[str],
    data: JSONBody[NewPrice],
    database: NamedDependency[Database],
    peers: NamedDependency[Peers],
    billing: NamedDependency[Billing],
) -> Price:
    """Sets a price, which applies from the next hold. A new reason can be held under from then on."""
    if not re.fullmatch(REASON_PATTERN, reason):
        raise Invalid("reason: must be up to 64 of a-z, 0-9, _, . and -, and begin with a letter")
    price = await orders.send(database, peers, f"/prices/{reason}", Price, data)
    with suppress(Unavailable):  # The price is set, and the gateway reads the prices every few seconds.
        await billing.refresh_prices()
    return price


@get("/price-changes")
async def list_price_changes(
    peers: NamedDependency[Peers], limit: Limit = PAGE_SIZE, cursor: NumberCursor = None
) -> PriceChanges:
    """Lists every price that there has been, newest first."""
    query = {"limit": limit, "before": cursor}
    return await peers.ask(Service.LEDGER, "GET", "/price-changes", PriceChanges, query=query)


ROUTES = [list_set_prices, set_price, list_price_changes]
