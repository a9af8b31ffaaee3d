from dataclasses import replace
from typing import Annotated, Literal
from uuid import UUID

from litestar import Router, get, patch, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import PAGE_SIZE, UPLOAD_BYTES, Limit, NumberCursor, Page, page
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.features.messages.schemas import EditedMessage, Removed
from gieok_gateway.memory.cache import MemoryCache
from gieok_gateway.story.generations.lifecycle import Busy, active_generation
from gieok_gateway.story.messages import END, Message
from gieok_gateway.story.reader import StoryReader, load_context
from gieok_gateway.story.retractions import Retractions
from gieok_gateway.story.schemas import (
    Appended,
    History,
    MessageEdit,
    MessageView,
    Selection,
    Variant,
)
from gieok_gateway.story.stories import Removal, Stories
from gieok_gateway.turns.input_check import check_input
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import NotFound


@get("/messages")
async def list_messages(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    memories: NamedDependency[MemoryCache],
    order: FromQuery[Literal["oldest", "newest"]] = "oldest",
    start: Annotated[
        UUID | None, QueryParameter(description="The message that the first page begins with.")
    ] = None,
    limit: Limit = PAGE_SIZE,
    cursor: NumberCursor = None,
) -> Page[MessageView]:
    async with memories.snapshot(user, conversation_id) as (db, context, memory):
        story = StoryReader(db, context)
        if cursor is None and start:
            cursor = (await story.message(start)).position + (-1 if order == "oldest" else 1)
        if order == "oldest":
            found = await story.after(cursor or 0, limit + 1)
        else:
            found = await story.before(cursor or END, limit + 1, hidden=True)
    curve = memory.curve(context.settings)
    return page([MessageView.of(each, curve) for each in found], limit, lambda _: found[limit - 1].position)


@get("/messages/{message_id:uuid}/variants")
async def list_variants(
    conversation_id: FromPath[UUID],
    message_id: FromPath[UUID],
    user: NamedDependency[User],
    database: NamedDependency[Database],
) -> Page[Variant]:
    async with database.connection() as db:
        message = await StoryReader(db, await load_context(db, user, conversation_id)).message(message_id)
    return Page(
        items=[
            Variant(index=index, text=variant["text"], selected=index == message.selected)
            for index, variant in enumerate(message.variants)
        ]
    )


@post("/history", request_max_body_size=UPLOAD_BYTES)
async def append_history(
    conversation_id: FromPath[UUID],
    data: JSONBody[History],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
    stories: NamedDependency[Stories],
) -> Appended:
    """Appends messages as they are, with no reply and no charge. Memory is built over them."""
    check_input((f"messages.{index}.text", each.text) for index, each in enumerate(data.messages))
    ids = [new_id() for _ in data.messages]
    async with database.transaction() as db:
        if earlier := await idempotency.claim(db, ids):
            return Appended(ids=earlier)
        async with stories.editing(db, user, conversation_id) as story:
            if await active_generation(db, user.id, conversation_id):
                raise Busy
            zone = story.context.zone
            await story.append(
                [
                    Message(past.role, past.text, message_id, past.moment(zone))
                    for past, message_id in zip(data.messages, ids, strict=True)
                ]
            )
    return Appended(ids=ids)


@patch("/messages/{message_id:uuid}")
async def edit_message(
    conversation_id: FromPath[UUID],
    message_id: FromPath[UUID],
    data: JSONBody[MessageEdit],
    user: NamedDependency[User],
    retractions: NamedDependency[Retractions],
    memories: NamedDependency[MemoryCache],
) -> EditedMessage:
    """What was remembered from the old text is gone at once, and the new text is summarized."""
    check_input([("text", data.text)])
    message, removal = await retractions.rewrite(
        user, conversation_id, message_id, lambda old: replace(old, text=data.text), data.version
    )
    return await _view(memories, user, message, removal)


@put("/messages/{message_id:uuid}/variant")
async def select_variant(
    conversation_id: FromPath[UUID],
    message_id: FromPath[UUID],
    data: JSONBody[Selection],
    user: NamedDependency[User],
    retractions: NamedDependency[Retractions],
    memories: NamedDependency[MemoryCache],
) -> EditedMessage:
    """Only the selected variant is ever remembered."""

    def select(old: Message) -> Message:
        if data.index > len(old.others):
            raise NotFound("variant")
        return old.selecting(data.index)

    message, removal = await retractions.rewrite(user, conversation_id, message_id, select)
    return await _view(memories, user, message, removal)


async def _view(memories: MemoryCache, user: User, message: Message, removal: Removal) -> EditedMessage:
    context, memory = await memories.read(user, message.conversation_id)
    return EditedMessage.of(
        message, memory.curve(context.settings), **dict(Removed.after(removal, context, memory))
    )


CONVERSATION = "/v1/conversations/{conversation_id:uuid}"
ROUTES = [
    Router(
        CONVERSATION, tags=["Conversations"], route_handlers=[list_messages, list_variants, append_history]
    ),
    Router(CONVERSATION, tags=["Changing the story"], route_handlers=[edit_message, select_variant]),
]
