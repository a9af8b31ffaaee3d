"""All four services inside the test process, with a fake model and a client for the public API."""

from contextlib import AsyncExitStack, asynccontextmanager

import httpx

from gieok_contracts.base import Service
from gieok_gateway.story.liveness import answer_liveness
from tests.support.api import Api
from tests.support.fake_model import fake_model
from tests.support.scribe import scribe
from tests.support.services import eventually, listen, running

ADMIN_KEY = "admin-key-of-the-tests"


class Product:
    def __init__(self, deployment, fake, broker, settings):
        self.deployment, self.fake, self.services = deployment, fake, {}
        self._broker, self._settings, self._stops = broker, settings, {}
        self._listeners = {service: listen() for service in Service}
        self._ports = {service: each.getsockname()[1] for service, each in self._listeners.items()}
        self.url = self._url(Service.GATEWAY)
        self.admin = Api(httpx.AsyncClient(base_url=self.url, timeout=60, trust_env=False), ADMIN_KEY)

    def _url(self, service):
        return f"http://127.0.0.1:{self._ports[service]}"

    def run(self, service, listener=None, **overrides):
        """One more replica, on a port of its own."""
        settings = {f"{peer.schema}_url": self._url(peer) for peer in Service if peer != Service.GATEWAY}
        if service in (Service.GATEWAY, Service.WRITER):
            settings |= {**self.fake.settings, "model": "openai:fake", "model_retry_seconds": ()}
        if service == Service.GATEWAY:
            settings |= {"admin_key": ADMIN_KEY, "recall_seconds": 20, "rate_limit": "off"}
        settings |= self._settings.get(service.schema, {}) | overrides
        return running(service, self.deployment, listener=listener, broker=self._broker, **settings)

    async def start(self, service, **overrides):
        listener = self._listeners.pop(service, None) or listen(self._ports[service])
        stack = self._stops[service] = AsyncExitStack()
        self.services[service] = await stack.enter_async_context(self.run(service, listener, **overrides))
        if not self._broker:
            self.services[service].runtime.broker.ask_gateway = self._ask_gateway

    async def _ask_gateway(self, query):
        runtime = self.services[Service.GATEWAY].runtime
        return await answer_liveness(runtime.database, runtime.models, query)

    async def stop(self, service):
        if stack := self._stops.pop(service, None):
            await stack.aclose()

    @asynccontextmanager
    async def without(self, *services):
        for service in services:
            await self.stop(service)
        try:
            yield
        finally:
            for service in services:
                await self.start(service)

    def reset_model(self):
        self.fake.reset()
        self.fake.structured = scribe
        for service in self.services.keys() & {Service.GATEWAY, Service.WRITER}:
            for state in self.services[service].runtime.models.states.values():
                state.forget()

    @property
    def prompt(self):
        """What the model was given for the last reply."""
        return self.fake.replies[-1].text

    async def health(self):
        """The admin's report, with each service's part under its name too."""
        answer = await self.admin.get("/v1/admin/health")
        return answer | {each["service"]: each for each in answer["services"]}

    async def healthy(self):
        async def ok():
            return (await self.health())["ok"]

        await eventually(ok)

    async def tables_with(self, text):
        """Every table, in every schema, with a row that holds the text."""
        tables = await self.deployment.fetch(
            "SELECT schemaname || '.' || tablename AS name FROM pg_tables WHERE schemaname = ANY ($1)",
            [service.schema for service in Service],
        )
        search = " UNION ".join(
            f"SELECT '{name}' FROM {name} t WHERE strpos(t::text, $1) > 0" for (name,) in tables
        )
        return {name for (name,) in await self.deployment.fetch(search, text)}

    async def purged(self, text):
        async def gone():
            return not await self.tables_with(text)

        try:
            await eventually(gone, 15)
        except TimeoutError:
            raise AssertionError(f"{text} is still in {await self.tables_with(text)}") from None


@asynccontextmanager
async def product_on(deployment, *, broker=True, **settings):
    """`settings` are by schema, as in `gateway={"model": "none"}`."""
    async with fake_model() as fake:
        product = Product(deployment, fake, broker, settings)
        product.reset_model()
        try:
            for service in reversed(Service):
                await product.start(service)
            yield product
        finally:
            await product.admin.http.aclose()
            for service in Service:
                await product.stop(service)
