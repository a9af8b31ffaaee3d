"""Serves the internal endpoints that the gateway calls."""

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_contracts.edits import EditResponse
from gieok_contracts.events import MemoryEdited
from gieok_contracts.jobs import Backlog
from gieok_contracts.models import CheckRequest, Checks, ModelStatuses, SummaryModelsQuery
from gieok_contracts.usage import TokenUsage, UsageRequest
from gieok_models.checks import failed_check
from gieok_models.interface import ModelError
from gieok_models.specs import parse_spec
from gieok_runtime import model_calls_repository
from gieok_runtime.database import Database
from gieok_runtime.erasure import Erasure
from gieok_runtime.ids import NOBODY
from gieok_runtime.model_calls import CallLog
from gieok_writer.jobs.dispatcher import Dispatcher
from gieok_writer.jobs.handlers import EventHandlers
from gieok_writer.jobs.models import SummaryModels
from gieok_writer.summaries.checks import check_memory


@post("/edits", request_max_body_size=None)
async def edit(
    data: JSONBody[MemoryEdited], handlers: NamedDependency[EventHandlers], erasure: NamedDependency[Erasure]
) -> EditResponse:
    batches = await handlers.apply_edits(data)
    await erasure.delete_if_erased(data.user_id)
    return EditResponse(batches=batches)


@post("/usage", status_code=200)
async def usage(data: JSONBody[UsageRequest], database: NamedDependency[Database]) -> TokenUsage:
    async with database.connection() as db:
        return TokenUsage(items=await model_calls_repository.tokens_by_day(db, "summary", data))


@get("/backlog")
async def backlog(dispatcher: NamedDependency[Dispatcher]) -> Backlog:
    return await dispatcher.backlog()


@post("/models", status_code=200)
async def statuses(
    data: JSONBody[SummaryModelsQuery], models: NamedDependency[SummaryModels]
) -> ModelStatuses:
    await models.pool.sync()
    return ModelStatuses(items=[models.pool.status(each or models.default) for each in data.endpoints])


@post("/check", status_code=200)
async def check(
    data: JSONBody[CheckRequest], database: NamedDependency[Database], models: NamedDependency[SummaryModels]
) -> Checks:
    endpoint, calls = data.endpoint or models.default, CallLog(database, NOBODY)
    try:
        model = await models.pool.renewed(endpoint)
        items = await check_memory(model, calls) if model else []
    except ModelError as error:
        items = [failed_check("memory_en", error.reason, str(error))]
    async with database.connection() as db:
        await calls.save(db)
    return Checks(model=parse_spec(endpoint.spec).name, items=items)


ROUTES = [edit, usage, backlog, statuses, check]
