import pytest

from tests.ledger.support import open_harness


@pytest.fixture(scope="module")
async def harness(deployment):
    async with open_harness(deployment) as harness:
        yield harness
