"""Serves the internal endpoints that the gateway calls."""

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import JSONBody

from gieok_contracts.recall import IndexStatus, Progress, ProgressRequest, RecallRequest, RecallResponse
from gieok_contracts.usage import TokenUsage, UsageRequest
from gieok_retriever.index.indexer import Indexer
from gieok_retriever.index.pacing import Pacing
from gieok_retriever.index.reader import IndexReader
from gieok_retriever.index.story import StoryKey
from gieok_retriever.recall import Recall
from gieok_runtime import model_calls_repository
from gieok_runtime.database import Database


@post("/recall", status_code=200)
async def post_recall(
    data: JSONBody[RecallRequest], recall: NamedDependency[Recall], pacing: NamedDependency[Pacing]
) -> RecallResponse:
    pacing.note_recall(data.user_id)
    return await recall.answer(data)


@post("/progress", status_code=200)
async def post_progress(data: JSONBody[ProgressRequest], reader: NamedDependency[IndexReader]) -> Progress:
    return Progress(indexed=await reader.indexed(StoryKey(data.user_id, data.story_id)))


@get("/status")
async def get_status(reader: NamedDependency[IndexReader], indexer: NamedDependency[Indexer]) -> IndexStatus:
    totals = await reader.totals()
    return IndexStatus(embedder=reader.embedder, embedder_error=indexer.error, **totals)


@post("/usage", status_code=200)
async def post_usage(data: JSONBody[UsageRequest], database: NamedDependency[Database]) -> TokenUsage:
    async with database.connection() as db:
        return TokenUsage(items=await model_calls_repository.tokens_by_day(db, "embedding", data))


ROUTES = [post_recall, post_progress, get_status, post_usage]
