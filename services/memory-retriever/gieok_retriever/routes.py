"""The service's internal endpoints."""

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_contracts.recall import IndexStatus, Progress, ProgressRequest, RecallRequest, Recollection
from gieok_contracts.usage import TokenUsage, UsageRequest
from gieok_retriever.index import search_repository
from gieok_retriever.index.indexer import Indexer
from gieok_retriever.index.pacing import Pacing
from gieok_retriever.index.write_repository import Key
from gieok_retriever.recall import Recall
from gieok_runtime import model_calls_repository
from gieok_runtime.database import Database


@post("/recall", status_code=200)
async def post_recall(
    data: JSONBody[RecallRequest], recall: NamedDependency[Recall], pacing: NamedDependency[Pacing]
) -> Recollection:
    pacing.note_recall(data.user_id)
    return await recall.answer(data)


@post("/progress", status_code=200)
async def post_progress(
    data: JSONBody[ProgressRequest], database: NamedDependency[Database], embedder: NamedDependency[str]
) -> Progress:
    async with database.connection() as db:
        return Progress(
            indexed=await search_repository.indexed(db, Key(data.user_id, data.story_id), embedder)
        )


@get("/status")
async def get_status(
    database: NamedDependency[Database], embedder: NamedDependency[str], indexer: NamedDependency[Indexer]
) -> IndexStatus:
    async with database.connection() as db:
        totals = await search_repository.totals(db, embedder)
    return IndexStatus(embedder=embedder, embedder_error=indexer.error, **totals)


@post("/usage", status_code=200)
async def post_usage(data: JSONBody[UsageRequest], database: NamedDependency[Database]) -> TokenUsage:
    async with database.connection() as db:
        return TokenUsage(items=await model_calls_repository.tokens_by_day(db, "embedding", data))


ROUTES = [post_recall, post_progress, get_status, post_usage]
