from typing import Annotated, Literal
from uuid import UUID

from litestar import Router, delete, get, patch, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import PAGE_SIZE, UPLOAD_BYTES, IdCursor, Limit, NumberCursor, Page, page
from gieok_gateway.base.idempotency.keys import Once
from gieok_gateway.base.live import feed
from gieok_gateway.catalog.characters.access import visible_character
from gieok_gateway.memory.cache import Memories
from gieok_gateway.story import conversations_repository as repository
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story.generations.lifecycle import Busy
from gieok_gateway.story.messages import Message
from gieok_gateway.story.retractions import Retractions
from gieok_gateway.story.schemas import (
    Appended,
    Conversation,
    ConversationDraft,
    History,
    MessageView,
    Renaming,
    Variant,
    Withdrawal,
)
from gieok_gateway.story.stories import Stories, greet
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id


@post()
async def start_conversation(
    data: JSONBody[ConversationDraft],
    user: NamedDependency[User],
    once: NamedDependency[Once],
    database: NamedDependency[Database],
    stories: NamedDependency[Stories],
) -> Conversation:
    """It goes on with the memory that you last used with this character, unless `memory` is `fresh`."""
    conversation_id = new_id()
    async with database.transaction() as db:
        if earlier := await once.claim(db, [conversation_id]):
            return await repository.one(db, user.id, earlier[0])
        await visible_character(db, user, data.character_id)
        latest = await repository.recent(db, user.id, data.character_id, before=None, limit=1)
        beside = latest[0].id if latest and data.memory == "continue" else None
        await stories.start(db, user, conversation_id, data.character_id, data.title, beside)
        async with stories.editing(db, user, conversation_id) as story:
            await greet(story)
        return await repository.one(db, user.id, conversation_id)


@get()
async def list_conversations(
    user: NamedDependency[User],
    database: NamedDependency[Database],
    character_id: FromQuery[UUID | None] = None,
    limit: Limit = PAGE_SIZE,
    cursor: IdCursor = None,
) -> Page[Conversation]:
    """The most recently used first."""
    async with database.connection() as db:
        found = await repository.recent(db, user.id, character_id, before=cursor, limit=limit + 1)
    return page(found, limit, lambda last: last.last_use)


@get("/{conversation_id:uuid}")
async def get_conversation(
    conversation_id: FromPath[UUID], user: NamedDependency[User], database: NamedDependency[Database]
) -> Conversation:
    async with database.connection() as db:
        return await repository.one(db, user.id, conversation_id)


@patch("/{conversation_id:uuid}")
async def rename_conversation(
    conversation_id: FromPath[UUID],
    data: JSONBody[Renaming],
    user: NamedDependency[User],
    database: NamedDependency[Database],
) -> Conversation:
    async with database.transaction() as db:
        await repository.rename(db, user.id, conversation_id, data.title)
        await feed.announce(db, user.id, "conversation", conversation_id)
        return await repository.one(db, user.id, conversation_id)


@delete("/{conversation_id:uuid}", status_code=200)
async def delete_conversation(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    retractions: NamedDependency[Retractions],
) -> Withdrawal:
    """With all that was remembered from it."""
    return await retractions.delete_conversation(user, conversation_id)


@get("/{conversation_id:uuid}/messages")
async def list_messages(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    memories: NamedDependency[Memories],
    order: FromQuery[Literal["oldest", "newest"]] = "oldest",
    start: Annotated[
        UUID | None, QueryParameter(description="The message that the first page begins with.")
    ] = None,
    limit: Limit = PAGE_SIZE,
    cursor: NumberCursor = None,
) -> Page[MessageView]:
    async with memories.snapshot(user, conversation_id) as (db, scene, memory):
        if cursor is None and start:
            cursor = (await messages.one(db, scene, start)).position + (-1 if order == "oldest" else 1)
        if order == "oldest":
            found = await messages.after(db, scene, cursor or 0, limit + 1)
        else:
            found = await messages.before(db, scene, cursor or messages.END, limit + 1, hidden=True)
    curve = memory.curve(scene.settings)
    return page([MessageView.of(each, curve) for each in found], limit, lambda _: found[limit - 1].position)


@get("/{conversation_id:uuid}/messages/{message_id:uuid}/variants")
async def list_variants(
    conversation_id: FromPath[UUID],
    message_id: FromPath[UUID],
    user: NamedDependency[User],
    database: NamedDependency[Database],
) -> Page[Variant]:
    async with database.connection() as db:
        message = await messages.one(db, await repository.scene(db, user, conversation_id), message_id)
    return Page(
        items=[
            Variant(index=index, text=variant["text"], selected=index == message.selected)
            for index, variant in enumerate(message.variants)
        ]
    )


@post("/{conversation_id:uuid}/history", request_max_body_size=UPLOAD_BYTES)
async def append_history(
    conversation_id: FromPath[UUID],
    data: JSONBody[History],
    user: NamedDependency[User],
    once: NamedDependency[Once],
    database: NamedDependency[Database],
    stories: NamedDependency[Stories],
) -> Appended:
    """Appends messages as they are, with no reply and no charge. Memory is built over them."""
    ids = [new_id() for _ in data.messages]
    async with database.transaction() as db:
        if earlier := await once.claim(db, ids):
            return Appended(ids=earlier)
        async with stories.editing(db, user, conversation_id) as story:
            if (await repository.one(db, user.id, conversation_id)).replying:
                raise Busy
            zone = story.scene.zone
            await story.append(
                [
                    Message(past.role, past.text, message_id, past.moment(zone))
                    for past, message_id in zip(data.messages, ids, strict=True)
                ]
            )
    return Appended(ids=ids)


ROUTES = [
    Router(
        "/v1/conversations",
        tags=["Conversations"],
        route_handlers=[
            start_conversation,
            list_conversations,
            get_conversation,
            rename_conversation,
            delete_conversation,
            list_messages,
            list_variants,
            append_history,
        ],
    )
]
