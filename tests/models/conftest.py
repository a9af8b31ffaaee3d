import pytest

from gieok_contracts.models import Endpoint
from gieok_models.opening import open_model
from gieok_models.settings import ModelSettings
from tests.support.fake_model import fake_model


@pytest.fixture
async def fake():
    async with fake_model() as fake:
        yield fake


@pytest.fixture
async def connect(fake, spec):
    """Open the model of the test's `spec` on the fake server, with any other settings."""
    models = []

    def connect(context_tokens=None, cost=None, **settings):
        endpoint = Endpoint(spec=spec, context_tokens=context_tokens, cost=cost)
        settings = fake.settings | {"model_retry_seconds": (0, 0)} | settings
        models.append(open_model(endpoint, ModelSettings(**settings)))
        return models[-1]

    yield connect
    for model in models:
        await model.close()


@pytest.fixture
def model(connect):
    return connect()
