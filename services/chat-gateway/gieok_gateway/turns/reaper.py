"""Ends the generations whose process has stopped renewing their lease."""

import logging
from dataclasses import dataclass

from asyncpg import LockNotAvailableError

from gieok_contracts.gems import Hold
from gieok_gateway.base.accounts import users
from gieok_gateway.base.charges.cashier import Cashier
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story.generations import repository
from gieok_gateway.story.generations.lifecycle import Interrupted, abandon
from gieok_gateway.story.generations.repository import Ended, Generation
from gieok_gateway.story.messages import Message
from gieok_gateway.story.stories import Stories
from gieok_gateway.turns.orders import REGENERATE, add_reply
from gieok_runtime.database import Connection, Database

log = logging.getLogger(__name__)

REAPED_AT_ONCE = 100


@dataclass(frozen=True)
class Reaper:
    database: Database
    cashier: Cashier
    stories: Stories

    async def reap(self) -> bool:
        async with self.database.connection() as db:
            await repository.delete_detached(db)
            expired = await repository.expired(db, REAPED_AT_ONCE)
        for generation in expired:
            try:
                async with self.database.transaction() as db:
                    if lost := await repository.lock_expired(db, generation):
                        await self._end(db, generation, lost)
            except LockNotAvailableError:
                log.info("a lost reply waits for its story")
        return len(expired) == REAPED_AT_ONCE

    async def _end(self, db: Connection, generation: Generation, lost: Ended) -> None:
        """Text that was read is kept as far as it was saved. An OpenAI-protocol client keeps its own."""
        user_id, conversation_id, why = generation.user_id, generation.conversation_id, Interrupted()
        ours = lost.typed is not None or lost.reason == REGENERATE
        if not (ours and lost.streamed and lost.reason and lost.text.strip()):
            await abandon(db, self.cashier, user_id, conversation_id, why, generation.id)
            return
        origin = {"model": lost.model, "interrupted": why.code}
        answer = Message("assistant", lost.text, generation.reply_id, origin=origin)
        again = await messages.last_reply_id(db, user_id, conversation_id) == generation.reply_id
        async with self.stories.editing(db, await users.require(db, user_id), conversation_id) as story:
            said = [Message("user", lost.typed)] if lost.typed else []
            await add_reply(story, said, answer, answer.id if again else None)
        await repository.finish(db, generation)
        await self.cashier.spend(db, user_id, Hold(id=generation.id, amount=lost.amount), lost.reason)
