from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_contracts.edits import Edited
from gieok_contracts.events import MemoryEdited
from gieok_contracts.jobs import Backlog
from gieok_contracts.usage import TokenUsage, UsageRequest
from gieok_runtime import model_calls_repository
from gieok_runtime.database import Database
from gieok_runtime.erasure import Erasure
from gieok_runtime.events.outbox import Outbox
from gieok_writer.jobs import repository as jobs
from gieok_writer.revisions import edits


@post("/edits", request_max_body_size=None)
async def edit(
    data: JSONBody[MemoryEdited],
    database: NamedDependency[Database],
    outbox: NamedDependency[Outbox],
    erasure: NamedDependency[Erasure],
) -> Edited:
    async with database.transaction() as db:
        edited = await edits.apply(db, outbox, data)
    await erasure.sweep(data.user_id)
    return edited


@post("/usage", status_code=200)
async def usage(data: JSONBody[UsageRequest], database: NamedDependency[Database]) -> TokenUsage:
    async with database.connection() as db:
        return TokenUsage(items=await model_calls_repository.tokens_by_day(db, "summary", data))


@get("/backlog")
async def backlog(database: NamedDependency[Database]) -> Backlog:
    async with database.connection() as db:
        return await jobs.backlog(db)


ROUTES = [edit, usage, backlog]
