"""Serves a conversation's memory, affinity and recall."""

from typing import Annotated
from uuid import UUID

from litestar import Router, delete, get, patch, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from gieok_contracts.memory import Change, Kind
from gieok_contracts.numbers import NOTHING
from gieok_contracts.recall import ContextMessage
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import UPLOAD_BYTES
from gieok_gateway.base.idempotency.keys import IdempotencyKey, release_key
from gieok_gateway.memory import changes, document
from gieok_gateway.memory.cache import MemoryCache
from gieok_gateway.memory.edits import HandEdits
from gieok_gateway.memory.labels import Language
from gieok_gateway.memory.panel import MemoryPanel, affinity_chart, find_block
from gieok_gateway.memory.recall import RetrieverClient
from gieok_gateway.memory.schemas import (
    AffinityChart,
    BlockChange,
    BlockDetail,
    BlockDraft,
    Document,
    MemoryView,
    RecallAnswer,
    RecallQuery,
    ScoredMemory,
    ScoredMessage,
    block_id,
)
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.retractions import Retractions
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Conflict, Invalid

RECALL_SECONDS = 20


@get("/memory")
async def get_memory(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    panel: NamedDependency[MemoryPanel],
    kind: FromQuery[Kind | None] = None,
) -> MemoryView:
    """Lists all that the conversation's timeline remembers, in story order."""
    return await panel.overview(user, conversation_id, kind)


@delete("/memory")
async def reset_memory(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    retractions: NamedDependency[Retractions],
) -> None:
    """Nothing said so far is shown to the model, recalled or summarized again. The messages stay."""
    await retractions.reset_memory(user, conversation_id)


@post("/memory/blocks")
async def add_block(
    conversation_id: FromPath[UUID],
    data: JSONBody[BlockDraft],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
    memories: NamedDependency[MemoryCache],
    panel: NamedDependency[MemoryPanel],
    edits: NamedDependency[HandEdits],
) -> BlockDetail:
    _check_promise_fields(data, data.kind)
    # A repeat writes the same text under the same key, so it adds nothing, whatever became of the first.
    async with database.transaction() as db:
        (name,) = await idempotency.claim(db, [fresh := new_id()]) or [fresh]
    key = changes.new_key(data.kind, name)
    try:
        await edits.make(
            user,
            conversation_id,
            lambda _, memory: changes.addition(memory, key, data),
        )
    except Exception:
        if idempotency.digest and name == fresh:
            async with database.connection() as db:
                await release_key(db, user.id, idempotency.digest)
        raise
    context, memory = await memories.read(user, conversation_id)
    return await panel.detail(context, memory, block_id(context, key))


@get("/memory/blocks/{memory_id:uuid}")
async def get_block(
    conversation_id: FromPath[UUID],
    memory_id: FromPath[UUID],
    user: NamedDependency[User],
    memories: NamedDependency[MemoryCache],
    panel: NamedDependency[MemoryPanel],
) -> BlockDetail:
    """Returns a block with its history and the messages that it came from."""
    return await panel.detail(*await memories.read(user, conversation_id), memory_id)


@patch("/memory/blocks/{memory_id:uuid}")
async def change_block(
    conversation_id: FromPath[UUID],
    memory_id: FromPath[UUID],
    data: JSONBody[BlockChange],
    user: NamedDependency[User],
    memories: NamedDependency[MemoryCache],
    panel: NamedDependency[MemoryPanel],
    edits: NamedDependency[HandEdits],
) -> BlockDetail:
    """Changes a block from the next reply on. Later conversation may update it, unless it is pinned."""

    def plan(context: ConversationContext, memory: TimelineMemory) -> list[Change]:
        block = find_block(context, memory, memory_id)
        _check_promise_fields(data, block.kind)
        return changes.edit(block, **data.wanted())

    await edits.make(user, conversation_id, plan)
    return await panel.detail(*await memories.read(user, conversation_id), memory_id)


@delete("/memory/blocks/{memory_id:uuid}")
async def delete_block(
    conversation_id: FromPath[UUID],
    memory_id: FromPath[UUID],
    user: NamedDependency[User],
    edits: NamedDependency[HandEdits],
) -> None:
    """Deletes a block. An episode or an arc takes the unpinned blocks inside it along."""
    await edits.make(
        user,
        conversation_id,
        lambda context, memory: list(changes.deletion(memory, find_block(context, memory, memory_id))),
    )


@get("/memory/text")
async def get_memory_text(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    memories: NamedDependency[MemoryCache],
    language: Annotated[
        Language | None, QueryParameter(description="Without it, the headings are the codes of the kinds.")
    ] = None,
) -> Document:
    """Returns the whole memory as text, with a heading for each kind and a line for each block."""
    return _document((await memories.read(user, conversation_id))[1], language)


@put("/memory/text", request_max_body_size=UPLOAD_BYTES)
async def replace_memory_text(
    conversation_id: FromPath[UUID],
    data: JSONBody[Document],
    user: NamedDependency[User],
    memories: NamedDependency[MemoryCache],
    edits: NamedDependency[HandEdits],
) -> Document:
    """A new line adds a block, a changed line edits its block, and a missing line deletes it."""

    def plan(context: ConversationContext, memory: TimelineMemory) -> list[Change]:
        if _document(memory).version != data.version:
            raise Conflict("memory_changed", "Memory has changed since this text was read. Read it again.")
        return document.changes_to(memory, data.text, context.names)

    await edits.make(user, conversation_id, plan)
    return _document((await memories.read(user, conversation_id))[1])


@get("/affinity")
async def get_affinity(
    conversation_id: FromPath[UUID], user: NamedDependency[User], memories: NamedDependency[MemoryCache]
) -> AffinityChart:
    return affinity_chart(*await memories.read(user, conversation_id))


@post("/recall", status_code=200)
async def recall(
    conversation_id: FromPath[UUID],
    data: JSONBody[RecallQuery],
    user: NamedDependency[User],
    memories: NamedDependency[MemoryCache],
    retriever: NamedDependency[RetrieverClient],
) -> RecallAnswer:
    """Finds past messages and memories as a turn would, best first. `context` is the turn before."""
    context, memory = await memories.read(user, conversation_id)
    preceding = [ContextMessage(role=line.role, text=line.text) for line in data.context]
    found = await retriever.recall(
        context, memory, data.query, preceding, shown=NOTHING, limit=data.limit, seconds=RECALL_SECONDS
    )
    return RecallAnswer(
        messages=[
            ScoredMessage.of(hit.message, score=hit.score, relevant=hit.relevant) for hit in found.hits
        ],
        memories=[ScoredMemory.of(context, block, score=score) for block, score in found.memories],
    )


def _document(memory: TimelineMemory, language: Language | None = None) -> Document:
    return Document(text=document.write(memory.blocks, language), version=document.version(memory.blocks))


def _check_promise_fields(change: BlockChange, kind: Kind) -> None:
    if kind != "promise" and (change.status or change.due):
        raise Invalid("Only a promise has a status and a due date.")


ROUTES = [
    Router(
        "/v1/conversations/{conversation_id:uuid}",
        tags=["Memory"],
        route_handlers=[
            get_memory,
            reset_memory,
            add_block,
            get_block,
            change_block,
            delete_block,
            get_memory_text,
            replace_memory_text,
            get_affinity,
            recall,
        ],
    )
]
