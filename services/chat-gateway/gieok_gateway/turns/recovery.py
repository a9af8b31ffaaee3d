"""Ends a turn whose process has died."""

from gieok_gateway.base.accounts import users
from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.story.generations.lifecycle import Interrupted, abandon, finish
from gieok_gateway.story.generations.records import EndedGeneration, Generation, Price
from gieok_gateway.story.messages import Message
from gieok_gateway.story.reader import last_reply_id
from gieok_gateway.story.stories import Stories
from gieok_runtime.database import Connection


async def end_lost_turn(
    billing: Billing, stories: Stories, db: Connection, generation: Generation, lost: EndedGeneration
) -> None:
    """Text that was read is kept as far as it was saved. An OpenAI-protocol client keeps its own."""
    user_id, conversation_id, why = generation.user_id, generation.conversation_id, Interrupted()
    if not (lost.recoverable and lost.streamed and lost.reason and lost.text.strip()):
        await abandon(db, billing, user_id, conversation_id, why, generation.id)
        return
    origin = {"model": lost.model, "interrupted": why.code, "start": lost.start}
    reply = Message("assistant", lost.text, generation.reply_id, origin=origin)
    asked = [Message("user", lost.typed)] if lost.typed else []
    is_retry = await last_reply_id(db, user_id, conversation_id) == reply.id
    async with stories.editing(db, await users.require(db, user_id), conversation_id) as story:
        await story.add_reply(asked, reply, as_variant=is_retry)
    await finish(db, billing, generation, Price(lost.reason, lost.amount))
