"""Keeps a service's models open, and shares what it learns about them with its other replicas."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Any

from gieok_contracts.models import Endpoint, ModelFault, ModelStatus
from gieok_models.interface import Model, ModelError
from gieok_models.opening import open_model
from gieok_models.settings import ModelSettings
from gieok_models.specs import parse_spec
from gieok_models.state import ModelState
from gieok_runtime import model_pool_repository as repository
from gieok_runtime.database import Database

SYNC_SECONDS = 2


class ModelPool:
    def __init__(self, database: Database, settings: ModelSettings) -> None:
        self._database, self._settings = database, settings
        self._models: dict[Endpoint, Model | None] = {}
        self.states: dict[str, ModelState] = {}
        self._stored: dict[str, dict[str, Any]] = {}
        """This is each state as the database last had it."""
        self._syncing = asyncio.Lock()

    def get(self, endpoint: Endpoint) -> Model | None:
        """Return None for the spec `none`. Raise a `ModelError` if a setting is missing."""
        if endpoint not in self._models:
            try:
                self._models[endpoint] = open_model(endpoint, self._settings, self.states)
            except ValueError as error:
                raise ModelError("rejected", str(error), "setup") from None
        return self._models[endpoint]

    def status(self, endpoint: Endpoint) -> ModelStatus:
        name = parse_spec(endpoint.spec).name
        try:
            model = self.get(endpoint)
        except ModelError as error:
            fault = ModelFault(reason=error.reason, message=str(error), at=datetime.now(UTC))
            return ModelStatus(model=name, state="failing", last_error=fault)
        return model.status if model else ModelStatus(model=name, state="unused")

    async def renewed(self, endpoint: Endpoint) -> Model | None:
        """Return the model, after forgetting what was learned about it. Its server may have changed."""
        if model := self.get(endpoint):
            await self.sync()
            model.state.forget()
            await self.sync()
        return model

    def strained(self) -> dict[str, float]:
        """Return how long background work should keep away from each model whose quota runs low."""
        return {key: wait for key, each in self.states.items() if (wait := each.background_wait_seconds)}

    async def sync(self) -> None:
        async with self._syncing, self._database.connection() as db:
            sent = {key: state.model_dump(mode="json") for key, state in self.states.items()}
            changes = {key: _changed(self._stored.get(key) or _fresh(key), now) for key, now in sent.items()}
            if any(changes.values()):
                await repository.merge(db, {key: fields for key, fields in changes.items() if fields})
            for key, stored in (await repository.states(db)).items():
                state = self.states.setdefault(key, ModelState(key=key))
                meanwhile = _changed(sent.get(key) or _fresh(key), state.model_dump(mode="json"))
                self._stored[key] = _fresh(key) | stored
                state.become(ModelState(**self._stored[key] | meanwhile))

    @asynccontextmanager
    async def closing(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            for model in filter(None, self._models.values()):
                await model.close()


def _fresh(key: str) -> dict[str, Any]:
    return ModelState(key=key).model_dump(mode="json")


def _changed(before: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in now.items() if value != before[name]}
