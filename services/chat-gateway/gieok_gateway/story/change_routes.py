from dataclasses import replace
from uuid import UUID

from litestar import Router, delete, patch, post, put
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import MaxPrice
from gieok_gateway.base.idempotency.keys import Once
from gieok_gateway.base.live import feed
from gieok_gateway.base.quotas.quota import ROW_BYTES, Quota
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story.messages import Message
from gieok_gateway.story.retractions import Retractions
from gieok_gateway.story.schemas import (
    Conversation,
    EditedMessage,
    ForkPoint,
    MessageEdit,
    RewindPoint,
    Selection,
    Withdrawal,
)
from gieok_gateway.story.stories import Stories
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import NotFound


@patch("/messages/{message_id:uuid}")
async def edit_message(
    conversation_id: FromPath[UUID],
    message_id: FromPath[UUID],
    data: JSONBody[MessageEdit],
    user: NamedDependency[User],
    retractions: NamedDependency[Retractions],
) -> EditedMessage:
    """What was remembered from the old text is gone at once, and the new text is summarized."""
    return await retractions.rewrite(
        user, conversation_id, message_id, lambda old: replace(old, text=data.text), data.version
    )


@put("/messages/{message_id:uuid}/variant")
async def select_variant(
    conversation_id: FromPath[UUID],
    message_id: FromPath[UUID],
    data: JSONBody[Selection],
    user: NamedDependency[User],
    retractions: NamedDependency[Retractions],
) -> EditedMessage:
    """Only the selected variant is ever remembered."""

    def select(old: Message) -> Message:
        if data.index > len(old.others):
            raise NotFound("variant")
        return old.selecting(data.index)

    return await retractions.rewrite(user, conversation_id, message_id, select)


@delete("/messages/{message_id:uuid}", status_code=200)
async def delete_message(
    conversation_id: FromPath[UUID],
    message_id: FromPath[UUID],
    user: NamedDependency[User],
    retractions: NamedDependency[Retractions],
) -> Withdrawal:
    """With its variants and all that was remembered from it. Values that it superseded come back."""
    return await retractions.delete(user, conversation_id, message_id)


@post("/rewind", status_code=200)
async def rewind(
    conversation_id: FromPath[UUID],
    data: JSONBody[RewindPoint],
    user: NamedDependency[User],
    once: NamedDependency[Once],
    retractions: NamedDependency[Retractions],
    max_price: MaxPrice = None,
) -> Withdrawal:
    """Deletes this conversation's later messages, at the price of `rewind`."""
    return await retractions.rewind(user, conversation_id, data.message_id, once, max_price)


@post("/reset", status_code=200)
async def reset_conversation(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    once: NamedDependency[Once],
    retractions: NamedDependency[Retractions],
    max_price: MaxPrice = None,
) -> Withdrawal:
    """Deletes all its messages and greets again, at the price of `reset`."""
    return await retractions.reset(user, conversation_id, once, max_price)


@post("/fork")
async def fork(
    conversation_id: FromPath[UUID],
    data: JSONBody[ForkPoint],
    user: NamedDependency[User],
    once: NamedDependency[Once],
    database: NamedDependency[Database],
    stories: NamedDependency[Stories],
    quota: NamedDependency[Quota],
) -> Conversation:
    """A copy that remembers all that was known up to the message, and nothing after it."""
    fork_id = new_id()
    async with database.transaction() as db:
        if earlier := await once.claim(db, [fork_id]):
            return await conversations.one(db, user.id, earlier[0])
        async with stories.editing(db, user, conversation_id) as story:
            last = data.message_id and await messages.one(db, story.scene, data.message_id)
            position = last.position if last else messages.END
            if quota.storage_bytes:
                count, size = await messages.size(db, story.scene, position)
                await quota.require_room_for(db, user.id, size + count * ROW_BYTES)
            await story.fork(fork_id, position)
        await feed.announce(db, user.id, "conversation", fork_id)
        return await conversations.one(db, user.id, fork_id)


ROUTES = [
    Router(
        "/v1/conversations/{conversation_id:uuid}",
        tags=["Changing the story"],
        route_handlers=[edit_message, select_variant, delete_message, rewind, reset_conversation, fork],
    )
]
