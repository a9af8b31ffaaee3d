"""Serves the internal endpoints that the gateway calls."""

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_contracts.edits import EditResponse
from gieok_contracts.events import MemoryEdited
from gieok_contracts.jobs import Backlog
from gieok_contracts.usage import TokenUsage, UsageRequest
from gieok_runtime import model_calls_repository
from gieok_runtime.database import Database
from gieok_runtime.erasure import Erasure
from gieok_writer.jobs.dispatcher import Dispatcher
from gieok_writer.jobs.handlers import EventHandlers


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


ROUTES = [edit, usage, backlog]
