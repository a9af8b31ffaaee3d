"""Takes a turn in four steps: lock, hold and recall, write, and store."""

import asyncio
import time
from dataclasses import dataclass
from itertools import count
from typing import Any
from uuid import UUID

from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.base.quotas.quota import Quota
from gieok_gateway.catalog.models.chat import ChatModel, ChatModels
from gieok_gateway.story.generations import lifecycle
from gieok_gateway.story.generations.calls import ReplyCalls
from gieok_gateway.story.generations.lifecycle import Interrupted, StoryChanged
from gieok_gateway.story.generations.records import Generation, Price
from gieok_gateway.story.generations.replies import QUEUE_SECONDS, Replies, Reply
from gieok_gateway.story.messages import NO_MODEL_REPLY
from gieok_gateway.story.stories import Stories
from gieok_gateway.turns.inputs import PromptInputs
from gieok_gateway.turns.loader import PromptLoader
from gieok_gateway.turns.requests import TurnRequest
from gieok_gateway.turns.schemas import TurnAnswer
from gieok_gateway.turns.streaming import output_filters, stream_reply
from gieok_models.interface import Usage
from gieok_runtime.database import Database, DatabaseUnavailable
from gieok_runtime.model_calls import Outdated
from gieok_runtime.problems import Conflict, NotFound, Problem, Unavailable, as_problem

PROMPT_ATTEMPTS = 3
"""A reply is given up if its prompt is out of date this often before the model is called."""
STORE_RETRY_SECONDS = 0.5


@dataclass
class Turn:
    """Holds what a turn under way has gathered so far."""

    reply: Reply
    calls: ReplyCalls
    price: Price
    """Its amount is 0 until the gems are held."""
    answer: TurnAnswer | None = None


@dataclass(frozen=True)
class Turns:
    database: Database
    billing: Billing
    quota: Quota
    models: ChatModels
    loader: PromptLoader
    stories: Stories
    replies: Replies
    rules: str
    lease_seconds: float

    async def take[Inputs: PromptInputs | None](
        self, request: TurnRequest[Inputs], idempotency: IdempotencyKey
    ) -> tuple[Generation, Turn | None]:
        """Returns once the reply is under way, or raises what kept it from starting.

        With the key of an earlier request, it returns that one's generation, and begins no turn.
        """
        began = time.monotonic()
        generation, is_new = await self._lock(request, idempotency)
        if not is_new:
            return generation, None
        reply = Reply(generation, streamed=request.options.streamed, leased_at=began)
        turn = Turn(reply, ReplyCalls(self.database, generation), Price(request.action, 0))
        self.replies.start(reply, self._run(request, turn))
        await reply.accepted()
        return generation, turn

    async def _run[Inputs: PromptInputs | None](self, request: TurnRequest[Inputs], turn: Turn) -> None:
        problem: Problem | None = Interrupted()
        try:
            inputs = await request.load(self.loader)
            model = self.models.resolve(request.action)
            await self._hold_and_recall(request, turn, model, inputs)
            turn.reply.accept()
            inputs = await self._write(request, turn, model, inputs)
            await self._store(request, turn, model, inputs)
            problem = None
        except Exception as error:  # noqa: BLE001 (whatever it was, the lock and the hold must be let go)
            problem = await self._fail(turn, as_problem(error))
        finally:
            turn.reply.end(problem)

    async def _lock(self, request: TurnRequest[Any], idempotency: IdempotencyKey) -> tuple[Generation, bool]:
        """Step 1 locks the conversation, unless the request repeats an earlier one."""
        async with self.database.transaction() as db:
            generation = await request.generation(db)
            ids = [generation.conversation_id, generation.id, generation.reply_id]
            if earlier := await idempotency.claim(db, ids):
                return Generation(generation.user_id, *earlier), False
            await lifecycle.begin(db, generation, request.options, idempotency.digest, self.lease_seconds)
        return generation, True

    async def _hold_and_recall(
        self, request: TurnRequest[Any], turn: Turn, model: ChatModel, inputs: PromptInputs | None
    ) -> None:
        """Step 2 holds the price while the retriever searches."""
        recall, user_id = asyncio.create_task(self.loader.recall(inputs)), request.user.id
        try:
            if not model.is_free:
                await self.quota.require_reply(user_id)
                reason, hold_id = model.price_reason, turn.reply.generation.id
                hold = await self.billing.hold(user_id, hold_id, reason, request.max_price)
                turn.price = Price(reason, hold.amount)
        except Exception:
            recall.cancel()  # Or a user without gems could keep the retriever busy.
            raise
        finally:
            await asyncio.gather(recall, return_exceptions=True)
        recall.result()

    async def _write[Inputs: PromptInputs | None](
        self, request: TurnRequest[Inputs], turn: Turn, model: ChatModel, inputs: Inputs
    ) -> Inputs:
        """Step 3 streams the reply, with no database connection held. Returns the inputs that it used."""
        reply, calls = turn.reply, turn.calls
        if model.client is None:
            reply.write(NO_MODEL_REPLY)
            return inputs
        for _ in range(PROMPT_ATTEMPTS):
            calls.prepare(turn.price, _story_version(inputs))
            prompt = request.prompt(inputs, self.rules, model.reply_tokens)
            try:
                await stream_reply(model.client, prompt, output_filters(request.stop), reply, calls)
                break
            except Outdated:  # Something in the prompt may have been taken back.
                await self.loader.recall(inputs := await request.load(self.loader))
        else:
            raise StoryChanged
        # A reply that broke off is kept if someone has read it, just as one that was stopped is.
        if reply.interruption and not await self.replies.was_read(reply):
            raise reply.interruption
        if not reply.text.strip():
            raise Conflict("stopped", "The reply was stopped before it began. Nothing was charged.")
        reply.usage = Usage(calls.calls[-1].input_tokens, calls.calls[-1].output_tokens)
        return inputs

    async def _store[Inputs: PromptInputs | None](
        self, request: TurnRequest[Inputs], turn: Turn, model: ChatModel, inputs: Inputs
    ) -> None:
        """Step 4 commits the messages, the charge and the events together, unless the turn was given up."""
        generation, deadline = turn.reply.generation, time.monotonic() + QUEUE_SECONDS
        user_id, conversation_id = generation.user_id, generation.conversation_id
        story_id, _ = _story_version(inputs) or (conversation_id, 0)
        for attempt in count():
            try:
                async with self.replies.storing(user_id, story_id, deadline) as db:
                    if (
                        attempt
                        and await lifecycle.active_generation(db, user_id, conversation_id) != generation
                    ):
                        raise StoryChanged  # The last attempt may have committed, which `_fail` finds out.
                    # The story is locked before the generation, as in a retraction.
                    answer = await request.store(db, self.stories, inputs, turn.reply, model.name)
                    await lifecycle.finish(db, self.billing, generation, turn.price)
                    await turn.calls.save_as(db, paid=True)
                turn.answer = answer
                return
            except DatabaseUnavailable:
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(STORE_RETRY_SECONDS)

    async def _fail(self, turn: Turn, problem: Problem) -> Problem | None:
        """Gives the turn up, and returns how it really ended.

        It may have ended already, even with a reply.
        """
        generation, text = turn.reply.generation, turn.reply.text
        user_id, conversation_id = generation.user_id, generation.conversation_id
        try:
            read = await self.replies.was_read(turn.reply)
            async with self.database.transaction() as db:
                abandoned = await lifecycle.abandon(
                    db, self.billing, user_id, conversation_id, problem, generation.id, written=text
                )
                # A change that gave it up may not have seen its text. But if its lease ran out, the server
                # lost the reply, and the user pays only for what the reaper kept.
                lost = not abandoned and time.monotonic() - turn.reply.leased_at > self.lease_seconds
                if read and not (abandoned or lost):
                    await lifecycle.charge(db, self.billing, generation, turn.price)
                await turn.calls.save_as(db, paid=read)
                saved = await lifecycle.latest_state(db, user_id, conversation_id)
        except Unavailable:
            return problem  # The reaper will end it.
        if saved and saved.generation == generation:
            return Problem.from_body(saved.problem) if saved.problem else None
        # A newer turn has replaced this one, so a 404 is reported as `story_changed`.
        return StoryChanged() if turn.calls.calls and problem.status == NotFound.status else problem


def _story_version(inputs: PromptInputs | None) -> tuple[UUID, int] | None:
    return (inputs.context.timeline.story_id, inputs.context.retractions) if inputs else None
