import asyncio
from dataclasses import dataclass

import pytest

from gieok_runtime.migrate import migrate
from tests.support.fake_model import FakeModel, fake_model
from tests.support.product import Product, product_on
from tests.support.scribe import scribe
from tests.upgrade import model
from tests.upgrade.catching_up import catch_up
from tests.upgrade.comparing import changes
from tests.upgrade.loading import fill_queues, loaded
from tests.upgrade.release import RELEASES, Release


@dataclass
class Upgraded:
    product: Product
    users: dict
    chats: dict
    summarizer: FakeModel
    model_recovers: asyncio.Event
    """Until it is set, the window that has only quotations gets no summary."""
    changes: dict
    """What read otherwise than in the release, before any test could write."""


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return Release(request.param)


@pytest.fixture(scope="module")
async def upgraded(servers, release):
    """Today's services on the release's data, once they have caught up."""
    model_recovers = asyncio.Event()

    async def summarize(call):
        if model.is_about(call, model.UNSUMMARIZED):
            await model_recovers.wait()
        return scribe(call)

    async with loaded(servers, release) as deployment, fake_model() as fake:
        fake.structured, fake.embed = summarize, model.embed
        await fill_queues(deployment, release)
        await migrate(deployment.database_url, {})
        settings = {
            "writer": fake.settings,
            "retriever": {**fake.settings, "embedder": model.EMBEDDER, "embedder_query_seconds": 20},
            "ledger": {"daily_gems": 0},  # or a new day would change every wallet
        }
        async with product_on(deployment, **settings) as product:
            users, chats = release.users(product.admin.http), release.chats(product.admin.http)
            await catch_up(product.admin, chats.values())
            yield Upgraded(product, users, chats, fake, model_recovers, await changes(release, product.admin))
            model_recovers.set()
