"""This module wires the ledger together. The gateway has already checked who is asking, and for whom."""

from litestar import Litestar

from gieok_contracts.base import Service
from gieok_contracts.events import GemRelease, GemSpend, UserErased
from gieok_ledger.prices import routes as prices
from gieok_ledger.reports import routes as reports
from gieok_ledger.settings import Settings
from gieok_ledger.wallets import routes as wallets
from gieok_ledger.wallets.batcher import Batcher
from gieok_ledger.wallets.ledger import Ledger
from gieok_runtime.service import Runtime

EVENTS_AT_ONCE = 200  # This is enough to fill the batches.


def create_app(settings: Settings) -> Litestar:
    runtime = Runtime(Service.LEDGER, settings)
    batcher = Batcher(runtime.database)
    ledger = Ledger(runtime.database, batcher, settings.policy)
    runtime.add_resource(batcher.open)
    runtime.inbox.consume(GemSpend, ledger.spend, at_once=EVENTS_AT_ONCE)
    runtime.inbox.consume(GemRelease, ledger.release, at_once=EVENTS_AT_ONCE)
    runtime.inbox.consume(UserErased, ledger.erase)
    runtime.repeat(ledger.sweep, seconds=settings.expiry_sweep_seconds)
    routes = [*wallets.ROUTES, *prices.ROUTES, *reports.ROUTES]
    return runtime.internal_app(routes, ledger=ledger, database=runtime.database)
