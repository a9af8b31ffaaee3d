from uuid import UUID

from litestar import Router, get, patch, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import PAGE_SIZE, IdCursor, Limit, Page, page
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.base.live import feed
from gieok_gateway.catalog.characters.access import visible_character
from gieok_gateway.catalog.models.chat import ChatModels
from gieok_gateway.story import conversations_repository as repository
from gieok_gateway.story.schemas import (
    Conversation,
    ConversationChange,
    ConversationDraft,
)
from gieok_gateway.story.stories import Stories, greet
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import Invalid


@post()
async def start_conversation(
    data: JSONBody[ConversationDraft],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
    stories: NamedDependency[Stories],
) -> Conversation:
    """Starts a conversation.

    It shares the memory last used with this character, unless `memory` is `fresh`.
    """
    conversation_id = new_id()
    async with database.transaction() as db:
        if earlier := await idempotency.claim(db, [conversation_id]):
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
    """Lists your conversations, the most recently used first."""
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
    data: JSONBody[ConversationChange],
    user: NamedDependency[User],
    database: NamedDependency[Database],
    models: NamedDependency[ChatModels],
) -> Conversation:
    """Changes the title, or the model, temperature and length of the replies to come."""
    async with database.transaction() as db:
        if data.chat_model and data.chat_model not in await models.catalog(db):
            await repository.one(
                db, user.id, conversation_id
            )  # Someone else's id is a 404 whatever is asked.
            raise Invalid("chat_model: must be one of GET /v1/chat-models")
        await repository.change(db, user.id, conversation_id, data.model_dump(exclude_unset=True))
        await feed.announce(db, user.id, "conversation", conversation_id)
        return await repository.one(db, user.id, conversation_id)


ROUTES = [
    Router(
        "/v1/conversations",
        tags=["Conversations"],
        route_handlers=[
            start_conversation,
            list_conversations,
            get_conversation,
            rename_conversation,
        ],
    )
]
