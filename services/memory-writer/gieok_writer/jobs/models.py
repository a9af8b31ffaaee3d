"""Finds the models that write memory: the free one, and those that users choose."""

import logging

from gieok_contracts.events import SummaryStyle
from gieok_contracts.models import Endpoint
from gieok_models.interface import Model, ModelError
from gieok_runtime.model_pool import ModelPool
from gieok_runtime.starting import CannotStart

log = logging.getLogger(__name__)


class SummaryModels:
    def __init__(self, pool: ModelPool, default: Endpoint) -> None:
        self.pool, self.default = pool, default
        try:
            self.free = pool.get(default)
        except ModelError as error:
            raise CannotStart(str(error)) from error

    def chosen(self, style: SummaryStyle) -> Model | None:
        """Returns the user's model, or None if they chose none or this service has no key for it."""
        if style.model is None:
            return None
        try:
            return self.pool.get(style.endpoint or Endpoint(spec=style.model))
        except ModelError as error:
            log.error("a summary model is unusable, so the free one stands in: %s", error)
            return None
