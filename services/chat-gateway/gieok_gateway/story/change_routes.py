from uuid import UUID

from litestar import Router, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.base.live import feed
from gieok_gateway.base.quotas.quota import ROW_BYTES, Quota
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story.messages import END
from gieok_gateway.story.schemas import (
    Conversation,
    ForkPoint,
)
from gieok_gateway.story.stories import Stories
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id


@post("/fork")
async def fork(
    conversation_id: FromPath[UUID],
    data: JSONBody[ForkPoint],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    database: NamedDependency[Database],
    stories: NamedDependency[Stories],
    quota: NamedDependency[Quota],
) -> Conversation:
    """Makes a copy that remembers all that was known up to the message, and nothing after it."""
    fork_id = new_id()
    async with database.transaction() as db:
        if earlier := await idempotency.claim(db, [fork_id]):
            return await conversations.one(db, user.id, earlier[0])
        async with stories.editing(db, user, conversation_id) as story:
            last = data.message_id and await story.message(data.message_id)
            position = last.position if last else END
            if quota.storage_bytes:
                count, size = await story.size(position)
                await quota.require_room_for(db, user.id, size + count * ROW_BYTES)
            await story.fork(fork_id, position)
        await feed.announce(db, user.id, "conversation", fork_id)
        return await conversations.one(db, user.id, fork_id)


ROUTES = [
    Router(
        "/v1/conversations/{conversation_id:uuid}",
        tags=["Changing the story"],
        route_handlers=[fork],
    )
]
