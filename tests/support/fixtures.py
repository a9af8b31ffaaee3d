"""One product for all the tests that need nothing special. Each of them has users of its own."""

from uuid import uuid4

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
async def offer(product):
    """Lists a model for one test, under an id that is also its name on the fake server. Returns that id."""
    paths = []

    async def offer(kind="chat", *, price=None, **fields):
        model_id = f"m{uuid4().hex[:8]}"
        if price is not None:
            await product.admin.put(f"/v1/admin/prices/{model_id}", {"amount": price})
            fields["price_reason"] = model_id
        path = f"/v1/admin/{kind}-models/{model_id}"
        await product.admin.put(path, {"name": model_id.upper(), "spec": f"openai:{model_id}", **fields})
        paths.append(path)
        return model_id

    yield offer
    for path in paths:
        await product.admin.http.delete(path, headers=product.admin.headers())


@pytest.fixture
async def user(product):
    return await product.admin.new_user()


@pytest.fixture
async def chat(user):
    return await user.new_chat()
