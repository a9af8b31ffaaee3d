import pytest

from gieok_contracts.base import Service
from tests.faults.wire import wire_to
from tests.support.deployment import Deployment
from tests.support.product import product_on


@pytest.fixture(scope="module")
def settings():
    """A module overrides this to give every service of its `wired` product other settings."""
    return {}


@pytest.fixture(scope="module")
async def wired(deployment, settings):
    """A product of its own, which reaches both servers through wires that a test can cut."""
    by_schema = {service.schema: settings for service in Service}
    async with (
        wire_to(deployment.database_url) as database,
        wire_to(deployment.amqp_url) as broker,
        product_on(Deployment(database.url, broker.url), **by_schema) as product,
    ):
        product.database, product.broker = database, broker
        yield product
