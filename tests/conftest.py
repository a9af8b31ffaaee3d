import pytest
from hypothesis import settings

from tests.support.deployment import deployed
from tests.support.servers import shared_servers

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


SLOWEST = ("test_chaos.py", "test_whole_path.py", "test_stack.py")


def pytest_collection_modifyitems(items):
    """The slowest files start first, so that a parallel run does not end by waiting for one of them."""
    items.sort(key=lambda item: (item.path.name not in SLOWEST, item.path.parent.name != "web"))


@pytest.fixture(scope="session")
async def servers():
    async with shared_servers() as servers:
        yield servers


@pytest.fixture(scope="module")
async def deployment(servers):
    async with deployed(servers) as deployment:
        yield deployment
