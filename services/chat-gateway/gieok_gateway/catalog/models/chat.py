"""Decides which models may write a turn's reply, and in which order."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from gieok_gateway.catalog.models import repository
from gieok_gateway.catalog.models.schemas import DEFAULT_MODEL, ChatModel
from gieok_gateway.settings import Settings
from gieok_models.interface import Model, ModelError
from gieok_models.specs import parse_spec
from gieok_runtime.database import Connection
from gieok_runtime.model_pool import ModelPool
from gieok_runtime.starting import CannotStart

MESSAGE, REGENERATE = REPLY_ACTIONS = "chat_message", "regenerate"
"""These rows of the price list apply to a model that has none of its own."""

type Catalog = Mapping[str, ChatModel]
"""Each model is under its id. The default comes first."""


@dataclass(frozen=True)
class OpenModel:
    entry: ChatModel
    client: Model


class ChatModels:
    def __init__(self, pool: ModelPool, settings: Settings) -> None:
        self.pool, self._settings = pool, settings
        try:
            spec = parse_spec(settings.model)
            self.default = ChatModel(id=DEFAULT_MODEL, name=spec.name[:200], spec=str(spec))
            pool.get(self._completed(self.default).endpoint)
        except (ValueError, ModelError) as error:
            raise CannotStart(str(error)) from error

    async def catalog(self, db: Connection) -> Catalog:
        """Reads the list anew, so that a change is in force at once on every replica."""
        stored = {each.id: each for each in await repository.chat_models(db)}
        return {DEFAULT_MODEL: self._completed(stored.pop(DEFAULT_MODEL, self.default)), **stored}

    def reply_tokens(self, model: ChatModel) -> int:
        return model.reply_tokens or self._settings.reply_tokens

    def opened(self, entry: ChatModel) -> OpenModel | None:
        """Returns None for `none`, and for a model that lacks a setting."""
        with suppress(ModelError):
            if client := self.pool.get(entry.endpoint):
                return OpenModel(entry, client)
        return None

    def route(self, catalog: Catalog, chosen: ChatModel) -> Iterator[OpenModel]:
        """Yields the chosen model and then its fallbacks. Those behind an open breaker come last.

        Raises a `ModelError` if none of them can be opened.
        """
        paused, usable = list[OpenModel](), False
        entries = (chosen, *(catalog[each] for each in chosen.fallback if each in catalog))
        for model in filter(None, map(self.opened, entries)):
            usable = True
            if model.client.state.admits(self._settings.model_pause_seconds):
                yield model
            else:
                paused.append(model)
        yield from paused
        if not usable:
            self.pool.get(chosen.endpoint)  # This raises the error that says what is missing.

    def _completed(self, default: ChatModel) -> ChatModel:
        """What was stored about another GIEOK_MODEL does not carry over, but for its price and fallbacks."""
        if default.spec != self.default.spec:
            kept = {"price_reason": default.price_reason, "fallback": default.fallback}
            default = self.default.model_copy(update=kept)
        return default.model_copy(
            update={
                "context_tokens": default.context_tokens or self._settings.context_tokens,
                "cost": default.cost or self._settings.model_cost,
            }
        )
