"""Removes messages. Blocks that the user made of them by hand stay, and are listed."""

from contextlib import suppress
from typing import Annotated
from uuid import UUID

from litestar import Router, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody, QueryParameter

from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import MaxPrice, Page
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.features.messages.schemas import Removed, hand_made
from gieok_gateway.memory.cache import MemoryCache
from gieok_gateway.memory.schemas import Remembered
from gieok_gateway.story.messages import END
from gieok_gateway.story.reader import StoryReader
from gieok_gateway.story.retractions import Retractions
from gieok_gateway.story.schemas import RewindPoint
from gieok_runtime.problems import NotFound


@get("/memory/hand-made")
async def list_hand_made(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    memories: NamedDependency[MemoryCache],
    message_id: Annotated[
        UUID | None, QueryParameter(description="Without it, every message counts.")
    ] = None,
    later: Annotated[bool, QueryParameter(description="Ask about the messages after it instead.")] = False,
) -> Page[Remembered]:
    """Lists the blocks that came from these messages, and that you have pinned or edited since."""
    async with memories.snapshot(user, conversation_id) as (db, context, memory):
        story, first, last = StoryReader(db, context), 0, END
        if message_id:
            position = (await story.message(message_id)).position
            first, last = (position + 1, END) if later else (position, position)
        return Page(items=hand_made(context, memory, await story.numbers(first, last)))


@delete("/messages/{message_id:uuid}", status_code=200)
async def delete_message(
    conversation_id: FromPath[UUID],
    message_id: FromPath[UUID],
    user: NamedDependency[User],
    retractions: NamedDependency[Retractions],
    memories: NamedDependency[MemoryCache],
) -> Removed:
    """Deletes a message, its variants and all that was remembered from it. Superseded values come back."""
    removal = await retractions.delete(user, conversation_id, message_id)
    return Removed.after(removal, *await memories.read(user, conversation_id))


@post("/rewind", status_code=200)
async def rewind(
    conversation_id: FromPath[UUID],
    data: JSONBody[RewindPoint],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    retractions: NamedDependency[Retractions],
    memories: NamedDependency[MemoryCache],
    max_price: MaxPrice = None,
) -> Removed:
    """Deletes this conversation's later messages, at the price of `rewind`."""
    removal = await retractions.rewind(user, conversation_id, data.message_id, idempotency, max_price)
    return Removed.after(removal, *await memories.read(user, conversation_id))


@post("/reset", status_code=200)
async def reset_conversation(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    idempotency: NamedDependency[IdempotencyKey],
    retractions: NamedDependency[Retractions],
    memories: NamedDependency[MemoryCache],
    max_price: MaxPrice = None,
) -> Removed:
    """Deletes all its messages and greets again, at the price of `reset`."""
    removal = await retractions.reset(user, conversation_id, idempotency, max_price)
    return Removed.after(removal, *await memories.read(user, conversation_id))


@delete(status_code=200)
async def delete_conversation(
    conversation_id: FromPath[UUID],
    user: NamedDependency[User],
    retractions: NamedDependency[Retractions],
    memories: NamedDependency[MemoryCache],
) -> Removed:
    """Deletes a conversation and what the model remembered of it. The last of a timeline takes all along."""
    removal, other = await retractions.delete_conversation(user, conversation_id)
    if other:
        with suppress(NotFound):  # That one may have been deleted in the meantime.
            return Removed.after(removal, *await memories.read(user, other))
    return Removed(copies=removal.copies, hand_made=[])


CONVERSATION = "/v1/conversations/{conversation_id:uuid}"
ROUTES = [
    Router(CONVERSATION, tags=["Conversations"], route_handlers=[delete_conversation]),
    Router(
        CONVERSATION,
        tags=["Changing the story"],
        route_handlers=[list_hand_made, delete_message, rewind, reset_conversation],
    ),
]
