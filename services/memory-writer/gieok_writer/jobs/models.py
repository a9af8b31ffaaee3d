"""Opens the models that write memory: the free one, and those that users choose."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from gieok_models.interface import Model
from gieok_models.settings import ModelSettings
from gieok_models.specs import open_model

log = logging.getLogger(__name__)


class SummaryModels:
    def __init__(self, free_spec: str, settings: ModelSettings) -> None:
        self.free = open_model(free_spec, settings)
        self._settings, self._opened = settings, {free_spec: self.free}

    def chosen(self, spec: str | None) -> Model | None:
        """Returns the user's model, or None if they chose none or this service has no key for it."""
        if spec and spec not in self._opened:
            try:
                self._opened[spec] = open_model(spec, self._settings)
            except ValueError as error:
                log.error("a summary model is unusable, so the free one stands in: %s", error)
                self._opened[spec] = None
        return self._opened.get(spec or "")

    @asynccontextmanager
    async def closing(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            for model in filter(None, self._opened.values()):
                await model.close()
