"""A turn, from the request to the stored reply."""

import asyncio
import logging
from contextlib import aclosing
from dataclasses import dataclass

from gieok_contracts.gems import Hold
from gieok_gateway.api import MESSAGE_CHARACTERS
from gieok_gateway.charges.cashier import Cashier
from gieok_gateway.conversations import repository as conversations
from gieok_gateway.conversations.messages import NO_MODEL_REPLY
from gieok_gateway.idempotency.keys import Once
from gieok_gateway.live import feed
from gieok_gateway.settings import Settings
from gieok_gateway.story.changes import Stories
from gieok_gateway.turns import repository
from gieok_gateway.turns.briefing import Briefer
from gieok_gateway.turns.generations import Busy, Interrupted, abandon
from gieok_gateway.turns.orders import Brief, Order
from gieok_gateway.turns.replies import Replies, Reply
from gieok_gateway.turns.repository import Generation
from gieok_gateway.turns.stops import Stops
from gieok_models.interface import Model, ModelError, Prompt, Usage
from gieok_models.tokens import estimate_tokens
from gieok_runtime import model_calls_repository
from gieok_runtime.database import Database
from gieok_runtime.problems import Conflict, Problem, Unavailable, as_problem
from gieok_runtime.telemetry import span

log = logging.getLogger(__name__)

NO_MODEL = "none"
STATUS_OF_CAUSE = {"timeout": 504, "rate_limited": 503, "unavailable": 503}


@dataclass(frozen=True)
class Turns:
    database: Database
    cashier: Cashier
    briefer: Briefer
    stories: Stories
    replies: Replies
    model: Model | None
    rules: str
    settings: Settings

    async def take(self, order: Order[Brief], once: Once) -> tuple[Generation, Reply | None]:
        """Returns once the reply is under way, or raises what kept it from starting.

        With the key of an earlier request, it is that one's generation, and no reply is begun.
        """
        generation, first = await self._lock(order, once)
        if not first:
            return generation, None
        reply = Reply(generation)
        self.replies.start(reply, self._run(order, reply))
        await reply.accepted()
        return generation, reply

    async def _run(self, order: Order[Brief], reply: Reply) -> None:
        problem: Problem | None = Interrupted()
        try:
            hold, briefing = await self._hold_and_recall(order, reply.generation)
            reply.accept()
            await self._stream(order, briefing, reply)
            await self._store(order, briefing, reply, hold)
            problem = None
        except Exception as error:  # noqa: BLE001 (whatever it was, the lock and the hold must be let go)
            problem = await self._fail(reply.generation, as_problem(error))
        finally:
            reply.end(problem)

    async def _lock(self, order: Order[Brief], once: Once) -> tuple[Generation, bool]:
        """Step 1."""
        async with self.database.transaction() as db:
            generation = await order.generation(db)
            user_id, conversation_id = generation.user_id, generation.conversation_id
            if earlier := await once.claim(db, [conversation_id, generation.id, generation.reply_id]):
                return Generation(user_id, *earlier), False
            lease = self.settings.lease_seconds
            if not await repository.begin(
                db, generation, order.draft, once.key, lease, attached=order.attached
            ):
                await conversations.one(db, user_id, conversation_id)
                raise Busy
            if order.attached:
                await feed.announce(db, user_id, "conversation", conversation_id)
        return generation, True

    async def _hold_and_recall(self, order: Order[Brief], generation: Generation) -> tuple[Hold, Brief]:
        """Step 2. Without a model, a reply is free."""
        briefing = asyncio.create_task(order.brief(self.briefer))
        try:
            hold = Hold(id=generation.id, amount=0)
            if self.model:
                hold = await self.cashier.hold(order.user.id, generation.id, order.reason, order.max_price)
        finally:
            await asyncio.gather(briefing, return_exceptions=True)
        return hold, briefing.result()

    async def _stream(self, order: Order[Brief], briefing: Brief, reply: Reply) -> None:
        """Step 3, with no database connection held. A reply that is stopped keeps what it has."""
        if self.model is None:
            reply.write(NO_MODEL_REPLY)
            return
        request, usage = order.prompt(briefing, self.rules, self.settings.reply_tokens), None
        stops = Stops(order.stop)
        try:
            with span("reply"):
                async with reply.until_stopped(), aclosing(self.model.stream(request)) as pieces:
                    async for piece in pieces:
                        if isinstance(piece, Usage):
                            usage, reply.cut_short = piece, piece.output_tokens >= request.max_tokens
                        elif len(reply.text) + len(stops.held) + len(piece) > MESSAGE_CHARACTERS:
                            reply.cut_short = True
                            break
                        else:
                            reply.write(stops.feed(piece))
                            if stops.reached:
                                break
        except ModelError as error:
            log.warning("no reply: %s", error)
            raise Problem(
                f"model_{error.cause}", str(error), status=STATUS_OF_CAUSE.get(error.cause, 502)
            ) from error
        reply.write(stops.held)
        if not reply.text.strip():
            raise Conflict("stopped", "The reply was stopped before it began. Nothing was charged.")
        reply.usage = usage or _estimated(request, reply.text)

    async def _store(self, order: Order[Brief], briefing: Brief, reply: Reply, hold: Hold) -> None:
        """Step 4: messages, charge and events in one transaction, if the generation is still active."""
        user_id, name = order.user.id, self.model.name if self.model else NO_MODEL
        async with self.replies.storing() as db:
            # The story first: a retraction locks it, and then the generation.
            await order.store(db, self.stories, briefing, reply, name)
            if not await repository.finish(db, reply.generation):
                raise Interrupted
            await self.cashier.spend(db, user_id, hold, order.reason)
            if self.model:
                await model_calls_repository.add_model_call(
                    db, user_id, name, reply.usage.input_tokens, reply.usage.output_tokens
                )

    async def _fail(self, generation: Generation, problem: Problem) -> Problem | None:
        """How the generation really ended: it may have been given up already, or even have committed."""
        try:
            async with self.database.transaction() as db:
                await abandon(
                    db, self.cashier, generation.user_id, generation.conversation_id, problem, generation.id
                )
                saved = await repository.latest(db, generation.user_id, generation.conversation_id)
        except Unavailable:
            return problem  # the reaper will see to it
        if saved and saved.generation == generation:
            return Problem.from_body(saved.problem) if saved.problem else None
        return problem


def _estimated(prompt: Prompt, text: str) -> Usage:
    """A model that is hung up on reports nothing."""
    given = (prompt.system, *(line.text for line in prompt.lines))
    return Usage(sum(map(estimate_tokens, given)), estimate_tokens(text))
