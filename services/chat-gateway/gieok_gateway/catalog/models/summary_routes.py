"""These routes manage the models that users may choose for their summaries."""

from litestar import delete, get, put
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_gateway.base.accounts.guards import admin_only
from gieok_gateway.base.api import Page
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.catalog.models import repository
from gieok_gateway.catalog.models.checking import ModelPath, require_price
from gieok_gateway.catalog.models.schemas import (
    FREE_MODEL,
    SummaryModel,
    SummaryModelDraft,
    SummaryModelOffer,
)
from gieok_runtime.database import Database
from gieok_runtime.problems import Invalid, NotFound


@get("/summary-models")
async def list_summary_models(
    database: NamedDependency[Database], billing: NamedDependency[Billing]
) -> Page[SummaryModelOffer]:
    """Lists the summary models. The default is free, and stands in for a paid one when gems run short."""
    async with database.connection() as db:
        models = await repository.summary_models(db)
    prices = await billing.known_prices()
    offers = [
        SummaryModelOffer(
            id=each.id, name=each.name, gems_per_1000_tokens=prices.get(each.price_reason or "", 0)
        )
        for each in models
    ]
    return Page(items=[SummaryModelOffer(id=FREE_MODEL, name="Default", gems_per_1000_tokens=0), *offers])


@get("/admin/summary-models", guards=[admin_only])
async def list_summary_model_rows(database: NamedDependency[Database]) -> Page[SummaryModel]:
    async with database.connection() as db:
        return Page(items=await repository.summary_models(db))


@put("/admin/summary-models/{model_id:str}", guards=[admin_only])
async def set_summary_model(
    model_id: ModelPath,
    data: JSONBody[SummaryModelDraft],
    database: NamedDependency[Database],
    billing: NamedDependency[Billing],
) -> SummaryModel:
    if model_id == FREE_MODEL:
        raise Invalid("The default summary model is memory-writer's own: set it with GIEOK_SUMMARY_MODEL.")
    model = SummaryModel(id=model_id, **data.model_dump())
    await require_price(billing, model.price_reason)
    async with database.connection() as db:
        await repository.save_summary_model(db, model)
    return model


@delete("/admin/summary-models/{model_id:str}", guards=[admin_only])
async def delete_summary_model(model_id: ModelPath, database: NamedDependency[Database]) -> None:
    async with database.connection() as db:
        if not await repository.delete_summary_model(db, model_id):
            raise NotFound("summary model")


ROUTES = [list_summary_models, list_summary_model_rows, set_summary_model, delete_summary_model]
