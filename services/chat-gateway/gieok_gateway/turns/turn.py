"""Takes a turn in four steps: lock, hold and recall, write, and store."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.base.quotas.quota import Quota
from gieok_gateway.catalog.models.chat import ChatModels, OpenModel
from gieok_gateway.story.generations import lifecycle
from gieok_gateway.story.generations.calls import ReplyCalls
from gieok_gateway.story.generations.lifecycle import Interrupted, StoryChanged
from gieok_gateway.story.generations.records import Generation, Price
from gieok_gateway.story.generations.replies import QUEUE_SECONDS, Replies, Reply
from gieok_gateway.story.messages import NO_MODEL_REPLY
from gieok_gateway.story.stories import Stories
from gieok_gateway.turns.inputs import PromptInputs
from gieok_gateway.turns.prompter import Prompter, Prompters
from gieok_gateway.turns.requests import TurnRequest
from gieok_gateway.turns.streaming import problem_of
from gieok_gateway.turns.writing import Turn, Writing, story_version
from gieok_models.interface import ModelError, Usage
from gieok_runtime.database import Database, DatabaseUnavailable
from gieok_runtime.problems import Conflict, NotFound, Problem, Unavailable, as_problem

STORE_RETRY_SECONDS = 0.5


@dataclass(frozen=True)
class Turns:
    database: Database
    billing: Billing
    quota: Quota
    models: ChatModels
    prompters: Prompters
    stories: Stories
    replies: Replies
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
            prompter = await self.prompters.begin(request)
            route = (
                iter(()) if prompter.chosen.is_none else self.models.route(prompter.catalog, prompter.chosen)
            )
            prompter.aim(model := next(route, None))
            await self._hold_and_recall(request, turn, prompter)
            turn.reply.accept()
            await self._write(request, turn, prompter, model, route)
            await self._store(request, turn, prompter.inputs)
            problem = None
        except ModelError as error:
            problem = await self._fail(turn, problem_of(error))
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

    async def _hold_and_recall(self, request: TurnRequest[Any], turn: Turn, prompter: Prompter[Any]) -> None:
        """Step 2 holds the chosen model's price while the retriever searches."""
        recall, user_id = asyncio.create_task(prompter.recall()), request.user.id
        try:
            if not prompter.chosen.is_none:
                await self.quota.require_reply(user_id)
                reason, hold_id = prompter.chosen.reason_for(request.action), turn.reply.generation.id
                hold = await self.billing.hold(user_id, hold_id, reason, request.max_price)
                turn.price = Price(reason, hold.amount)
        except Exception:
            recall.cancel()  # Or a user without gems could keep the retriever busy.
            raise
        finally:
            await asyncio.gather(recall, return_exceptions=True)
        recall.result()

    async def _write(
        self,
        request: TurnRequest[Any],
        turn: Turn,
        prompter: Prompter[Any],
        model: OpenModel | None,
        fallbacks: Iterator[OpenModel],
    ) -> None:
        """Step 3 streams the reply, with no database connection held."""
        reply, calls = turn.reply, turn.calls
        if model is None:
            reply.origin = {"model": prompter.chosen.spec, "chat_model": prompter.chosen.id}
            reply.write(NO_MODEL_REPLY)
            return
        await Writing(self.billing, request, prompter, turn).with_fallbacks(model, fallbacks)
        # A reply that broke off is kept if someone has read it, just as one that was stopped is.
        if reply.interruption and not await self.replies.was_read(reply):
            raise reply.interruption
        if not reply.text.strip():
            raise Conflict("stopped", "The reply was stopped before it began. Nothing was charged.")
        reply.usage = Usage(calls.calls[-1].input_tokens, calls.calls[-1].output_tokens)

    async def _store[Inputs: PromptInputs | None](
        self, request: TurnRequest[Inputs], turn: Turn, inputs: Inputs
    ) -> None:
        """Step 4 commits the messages, the charge and the events together, unless the turn was given up."""
        generation, deadline = turn.reply.generation, time.monotonic() + QUEUE_SECONDS
        user_id, conversation_id = generation.user_id, generation.conversation_id
        story_id, _ = story_version(inputs) or (conversation_id, 0)
        for attempt in count():
            try:
                async with self.replies.storing(user_id, story_id, deadline) as db:
                    if (
                        attempt
                        and await lifecycle.active_generation(db, user_id, conversation_id) != generation
                    ):
                        raise StoryChanged  # The last attempt may have committed, which `_fail` finds out.
                    # The story is locked before the generation, as in a retraction.
                    answer = await request.store(db, self.stories, inputs, turn.reply)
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
