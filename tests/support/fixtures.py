"""One product for all the tests that need nothing special. Each of them has users of its own."""

import pytest

from tests.support.deployment import deployed
from tests.support.product import product_on


@pytest.fixture(scope="session")
async def shared_product(servers):
    writer = {"summary_retry_seconds": (0, 0), "summary_redo_seconds": 0.2}
    retriever = {"rate_limit": False}  # Or one test's backlog would be paced for the tests before it.
    async with (
        deployed(servers) as deployment,
        product_on(deployment, writer=writer, retriever=retriever) as product,
    ):
        yield product


@pytest.fixture
def product(shared_product):
    shared_product.reset_model()
    return shared_product


@pytest.fixture
async def user(product):
    return await product.admin.new_user()


@pytest.fixture
async def chat(user):
    return await user.new_chat()
