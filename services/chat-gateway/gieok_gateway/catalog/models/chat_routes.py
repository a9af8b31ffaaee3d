"""These routes manage the models that users may choose for their replies."""

from contextlib import suppress

from litestar import delete, get, put
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_gateway.base.accounts.guards import admin_only
from gieok_gateway.base.api import Page
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.base.live import feed
from gieok_gateway.catalog.models import repository
from gieok_gateway.catalog.models.chat import MESSAGE, REGENERATE, Catalog, ChatModels
from gieok_gateway.catalog.models.checking import ModelPath, require_price
from gieok_gateway.catalog.models.schemas import (
    DEFAULT_MODEL,
    MAX_CHAT_MODELS,
    ChatModel,
    ChatModelDraft,
    ChatModelOffer,
)
from gieok_models.interface import ModelError
from gieok_runtime.database import Database
from gieok_runtime.problems import Invalid, NotFound, Unavailable


@get("/chat-models")
async def list_chat_models(
    database: NamedDependency[Database],
    billing: NamedDependency[Billing],
    models: NamedDependency[ChatModels],
) -> Page[ChatModelOffer]:
    """Lists the models that a conversation can use, with their prices. The list is whole, on one page."""
    async with database.connection() as db:
        catalog = await models.catalog(db)
    if not (prices := await billing.known_prices()):
        await billing.refresh_prices()
        prices = await billing.known_prices()

    def price(model: ChatModel, action: str) -> int:
        return 0 if model.is_none else prices.get(model.reason_for(action), 0)

    return Page(
        items=[
            ChatModelOffer(
                id=each.id,
                name=each.name,
                price=price(each, MESSAGE),
                regenerate_price=price(each, REGENERATE),
                reply_tokens=models.reply_tokens(each),
                temperature=each.sampling.temperature,
            )
            for each in catalog.values()
        ]
    )


@get("/admin/chat-models", guards=[admin_only])
async def list_chat_model_rows(
    database: NamedDependency[Database], models: NamedDependency[ChatModels]
) -> Page[ChatModel]:
    async with database.connection() as db:
        return Page(items=list((await models.catalog(db)).values()))


@put("/admin/chat-models/{model_id:str}", guards=[admin_only])
async def set_chat_model(
    model_id: ModelPath,
    data: JSONBody[ChatModelDraft],
    database: NamedDependency[Database],
    billing: NamedDependency[Billing],
    models: NamedDependency[ChatModels],
) -> ChatModel:
    """Adds or replaces a model, from the next reply on. `default` is GIEOK_MODEL, and keeps that spec."""
    spec = models.default.spec if model_id == DEFAULT_MODEL else data.spec
    if spec is None:
        raise Invalid("spec: is required, as in gemini:ID or openai:ID")
    if data.spec not in (None, spec):
        raise Invalid(f"spec: `default` is GIEOK_MODEL, which is {spec}. Give this model another id.")
    model = ChatModel(**dict(data) | {"id": model_id, "spec": spec})
    await require_price(billing, model.price_reason)
    try:
        models.pool.get(model.endpoint)
    except ModelError as error:
        raise Invalid(str(error)) from error
    async with database.transaction() as db:
        _require_place(model, await models.catalog(db))
        await repository.save_chat_model(db, model)
        await feed.announce(db, None, "prices")
    with suppress(Unavailable):  # The model is saved, and the pool catches up by itself.
        await models.pool.renewed(model.endpoint)
    return model


@delete("/admin/chat-models/{model_id:str}", guards=[admin_only])
async def delete_chat_model(model_id: ModelPath, database: NamedDependency[Database]) -> None:
    """Deletes a model. Its conversations go back to `default`, which itself is only reset."""
    async with database.transaction() as db:
        if not await repository.delete_chat_model(db, model_id) and model_id != DEFAULT_MODEL:
            raise NotFound("chat model")
        await feed.announce(db, None, "prices")


def _require_place(model: ChatModel, catalog: Catalog) -> None:
    if model.id not in catalog and len(catalog) >= MAX_CHAT_MODELS:
        raise Invalid(f"There may be at most {MAX_CHAT_MODELS} chat models.")
    if len({model.id, *model.fallback}) <= len(model.fallback):
        raise Invalid("fallback: must not name this model, or another one twice")
    if unknown := [each for each in model.fallback if each not in catalog]:
        raise Invalid(f"fallback: there is no chat model {unknown[0]}. Add it first.")


ROUTES = [list_chat_models, list_chat_model_rows, set_chat_model, delete_chat_model]
