"""A turn, from the request to the stored reply."""

import asyncio
import logging
import time
from contextlib import aclosing
from dataclasses import dataclass
from itertools import count
from uuid import UUID

from gieok_contracts.gems import Hold
from gieok_gateway.base.api import MESSAGE_CHARACTERS
from gieok_gateway.base.charges.cashier import Cashier
from gieok_gateway.base.idempotency.keys import Once
from gieok_gateway.base.live import feed
from gieok_gateway.base.quotas.quota import Quota
from gieok_gateway.settings import Settings
from gieok_gateway.story import conversations_repository as conversations
from gieok_gateway.story.generations import repository
from gieok_gateway.story.generations.lifecycle import Busy, Interrupted, StoryChanged, abandon
from gieok_gateway.story.generations.replies import QUEUE_SECONDS, Replies, Reply
from gieok_gateway.story.generations.repository import Generation, Terms
from gieok_gateway.story.messages import NO_MODEL_REPLY
from gieok_gateway.story.stories import Stories
from gieok_gateway.turns.briefing import Briefer, Briefing
from gieok_gateway.turns.calls import ReplyCalls
from gieok_gateway.turns.orders import Order
from gieok_gateway.turns.stops import StopSequences
from gieok_models.filters import FilterChain
from gieok_models.interface import Finish, Model, ModelError, Usage
from gieok_runtime.database import Database, DatabaseUnavailable
from gieok_runtime.model_calls import Outdated
from gieok_runtime.problems import Conflict, NotFound, Problem, Unavailable, as_problem
from gieok_runtime.telemetry import span

log = logging.getLogger(__name__)

NO_MODEL = "none"
BRIEFINGS = 3
"""A reply is given up if this many of its briefings are out of date before the model is called."""
STORE_RETRY_SECONDS = 0.5
STATUS_OF_CAUSE = {"timeout": 504, "rate_limited": 503, "unavailable": 503}


@dataclass(frozen=True)
class Turns:
    database: Database
    cashier: Cashier
    quota: Quota
    briefer: Briefer
    stories: Stories
    replies: Replies
    model: Model | None
    rules: str
    settings: Settings

    async def take[Brief: Briefing | None](
        self, order: Order[Brief], once: Once
    ) -> tuple[Generation, Reply | None]:
        """Returns once the reply is under way, or raises what kept it from starting.

        With the key of an earlier request, it is that one's generation, and no reply is begun.
        """
        generation, first = await self._lock(order, once)
        if not first:
            return generation, None
        reply = Reply(generation, streamed=order.streamed)
        self.replies.start(reply, self._run(order, reply))
        await reply.accepted()
        return generation, reply

    async def _run[Brief: Briefing | None](self, order: Order[Brief], reply: Reply) -> None:
        problem: Problem | None = Interrupted()
        hold, calls = Hold(id=reply.generation.id, amount=0), ReplyCalls(self.database, reply.generation)
        try:
            hold, briefing = await self._hold_and_recall(order, reply.generation)
            reply.accept()
            briefing = await self._write(order, briefing, reply, hold, calls)
            await self._store(order, briefing, reply, hold, calls)
            problem = None
        except Exception as error:  # noqa: BLE001 (whatever it was, the lock and the hold must be let go)
            problem = await self._fail(order, reply, hold, calls, as_problem(error))
        finally:
            reply.end(problem)

    async def _lock[Brief: Briefing | None](self, order: Order[Brief], once: Once) -> tuple[Generation, bool]:
        """Step 1."""
        async with self.database.transaction() as db:
            generation = await order.generation(db)
            user_id, conversation_id = generation.user_id, generation.conversation_id
            if earlier := await once.claim(db, [conversation_id, generation.id, generation.reply_id]):
                return Generation(user_id, *earlier), False
            lease = self.settings.lease_seconds
            if not await repository.begin(
                db, generation, order.draft, once.key, lease, attached=order.attached, streamed=order.streamed
            ):
                await conversations.one(db, user_id, conversation_id)
                raise Busy
            if order.attached:
                await feed.announce(db, user_id, "conversation", conversation_id)
        return generation, True

    async def _hold_and_recall[Brief: Briefing | None](
        self, order: Order[Brief], generation: Generation
    ) -> tuple[Hold, Brief]:
        """Step 2. Without a model, a reply is free."""
        briefing = asyncio.create_task(order.brief(self.briefer))
        try:
            hold = Hold(id=generation.id, amount=0)
            if self.model:
                await self.quota.require_reply(order.user.id)
                hold = await self.cashier.hold(order.user.id, generation.id, order.reason, order.max_price)
        except Exception:
            briefing.cancel()  # Or a user without gems could keep the retriever busy.
            raise
        finally:
            await asyncio.gather(briefing, return_exceptions=True)
        return hold, briefing.result()

    async def _write[Brief: Briefing | None](
        self, order: Order[Brief], briefing: Brief, reply: Reply, hold: Hold, calls: ReplyCalls
    ) -> Brief:
        """Step 3, with no database connection held. Returns the briefing that the reply was written from."""
        if self.model is None:
            reply.write(NO_MODEL_REPLY)
            return briefing
        for _ in range(BRIEFINGS):
            calls.prepare(Terms(order.reason, hold.amount), briefing)
            try:
                await self._stream(self.model, order, briefing, reply, calls)
                break
            except Outdated:
                briefing = await order.brief(self.briefer)
        else:
            raise StoryChanged
        # A reply that broke off is kept if someone has read it, just as one that was stopped is.
        if reply.interruption and not await self.replies.was_read(reply):
            raise reply.interruption
        if not reply.text.strip():
            raise Conflict("stopped", "The reply was stopped before it began. Nothing was charged.")
        reply.usage = Usage(calls.calls[-1].input_tokens, calls.calls[-1].output_tokens)
        return briefing

    async def _stream[Brief: Briefing | None](
        self, model: Model, order: Order[Brief], briefing: Brief, reply: Reply, calls: ReplyCalls
    ) -> None:
        request = order.prompt(briefing, self.rules, self.settings.reply_tokens)
        filters, failed = FilterChain(StopSequences(order.stop)), False
        try:
            with span("reply"):
                async with reply.until_stopped(), aclosing(model.stream(request, calls, filters)) as pieces:
                    async for piece in pieces:
                        if isinstance(piece, Finish):
                            reply.cut_short = piece.reason == "length"
                        elif len(reply.text) + len(piece) > MESSAGE_CHARACTERS:
                            reply.cut_short = True
                            break
                        else:
                            reply.write(piece)
        except ModelError as error:
            log.warning("the model failed a reply: %s", error)
            status = STATUS_OF_CAUSE.get(error.cause, 502)
            reply.interruption = Problem(f"model_{error.cause}", str(error), status=status)
            failed = True
        if not reply.cut_short:  # A reply that was stopped or broke off may have text held back.
            reply.write(filters.flush()[: MESSAGE_CHARACTERS - len(reply.text)])
        if reply.text and not failed:
            calls.succeeded()

    async def _store[Brief: Briefing | None](
        self, order: Order[Brief], briefing: Brief, reply: Reply, hold: Hold, calls: ReplyCalls
    ) -> None:
        """Step 4: messages, charge and events in one transaction, if the generation is still active."""
        generation, name = reply.generation, self.model.name if self.model else NO_MODEL
        story_id = _story_of(briefing) or generation.conversation_id
        deadline = time.monotonic() + QUEUE_SECONDS
        for attempt in count():
            try:
                async with self.replies.storing(generation.user_id, story_id, deadline) as db:
                    if attempt and not await repository.is_active(db, generation):
                        raise StoryChanged  # The last attempt may have committed, which `_fail` finds out.
                    # The story first: a retraction locks it, and then the generation.
                    await order.store(db, self.stories, briefing, reply, name)
                    if not await repository.finish(db, generation):
                        raise StoryChanged
                    await self.cashier.spend(db, generation.user_id, hold, order.reason)
                    await calls.save_as(db, paid=True)
                return
            except DatabaseUnavailable:
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(STORE_RETRY_SECONDS)

    async def _fail[Brief: Briefing | None](
        self, order: Order[Brief], reply: Reply, hold: Hold, calls: ReplyCalls, problem: Problem
    ) -> Problem | None:
        """How the generation really ended: it may have been given up already, or even have committed."""
        generation, user_id = reply.generation, reply.generation.user_id
        try:
            read = await self.replies.was_read(reply)
            async with self.database.transaction() as db:
                abandoned = await abandon(
                    db,
                    self.cashier,
                    user_id,
                    generation.conversation_id,
                    problem,
                    generation.id,
                    written=reply.text,
                )
                if read and not abandoned:  # Whoever gave it up may not have seen its text.
                    await self.cashier.spend(db, user_id, hold, order.reason)
                await calls.save_as(db, paid=read)
                saved = await repository.latest(db, user_id, generation.conversation_id)
        except Unavailable:
            return problem  # the reaper will see to it
        if saved and saved.generation == generation:
            return Problem.from_body(saved.problem) if saved.problem else None
        # Another turn has the conversation by now. Whatever this one then missed, that is the cause.
        return StoryChanged() if calls.calls and problem.status == NotFound.status else problem


def _story_of(briefing: Briefing | None) -> UUID | None:
    return briefing.scene.timeline.story_id if briefing else None
