import pytest

from gieok_models.settings import ModelSettings
from gieok_models.specs import open_model
from tests.support.fake_model import fake_model


@pytest.fixture
async def fake():
    async with fake_model() as fake:
        yield fake


@pytest.fixture
async def connect(fake, spec):
    """Open the model of the test's `spec` on the fake server, with any other settings."""
    models = []

    def connect(**settings):
        settings = fake.settings | {"model_retry_seconds": (0, 0)} | settings
        models.append(open_model(spec, ModelSettings(**settings)))
        return models[-1]

    yield connect
    for model in models:
        await model.close()


@pytest.fixture
def model(connect):
    return connect()
