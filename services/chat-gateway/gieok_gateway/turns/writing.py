"""Has a model write a turn's reply. One that fails before its first word gives way to its fallbacks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from gieok_gateway.base.charges.billing import Billing
from gieok_gateway.catalog.models.chat import OpenModel
from gieok_gateway.story.generations.calls import ReplyCalls
from gieok_gateway.story.generations.lifecycle import StoryChanged
from gieok_gateway.story.generations.records import Price
from gieok_gateway.story.generations.replies import Reply
from gieok_gateway.turns.inputs import PromptInputs
from gieok_gateway.turns.prompter import Prompter
from gieok_gateway.turns.requests import TurnRequest
from gieok_gateway.turns.schemas import TurnAnswer
from gieok_gateway.turns.streaming import output_filters, stream_reply
from gieok_models.interface import ModelError, TooLong
from gieok_runtime.model_calls import Outdated

PROMPT_ATTEMPTS = 3
"""A reply is given up if its prompt is out of date this often before the model is called."""


@dataclass
class Turn:
    """Holds what a turn under way has gathered so far."""

    reply: Reply
    calls: ReplyCalls
    price: Price
    """Its amount is 0 until the gems are held."""
    answer: TurnAnswer | None = None


@dataclass(frozen=True)
class Writing:
    billing: Billing
    request: TurnRequest[Any]
    prompter: Prompter[Any]
    turn: Turn

    async def with_fallbacks(self, model: OpenModel, others: Iterator[OpenModel]) -> None:
        """The prompter is already aimed at `model`. If all fail, the first one's error is raised."""
        first_failure, held = None, self.turn.price
        while True:
            self.turn.price = await self._price_of(model, held)
            try:
                return await self._with(model)
            except ModelError as error:
                first_failure = first_failure or error
                # A safety filter's refusal is no outage, and no other model is asked to get round it.
                if error.cause == "blocked":
                    raise
                if (following := next(others, None)) is None:
                    raise first_failure from None
            self.prompter.aim(model := following)
            await self.prompter.recall()

    async def _with(self, model: OpenModel) -> None:
        prompter, reply, calls = self.prompter, self.turn.reply, self.turn.calls
        stands_in, outdated = model.entry.id != prompter.chosen.id, 0
        reply.origin = {"model": model.client.name, "chat_model": model.entry.id, "fallback": stands_in}
        while outdated < PROMPT_ATTEMPTS:
            calls.prepare(self.turn.price, story_version(prompter.inputs))
            filters = output_filters(self.request.stop)
            try:
                overflow = await stream_reply(model.client, prompter.prompt(), filters, reply, calls)
            except Outdated:  # Something in the prompt may have been taken back.
                outdated += 1
                await prompter.reload()
            except TooLong as error:
                await prompter.shrink(error)
            else:
                if not (overflow and self.request.can_restart) or reply.stopped:
                    return
                calls.calls[-1].failed = True
                reply.restart()
                await prompter.shrink(overflow)
        raise StoryChanged

    async def _price_of(self, model: OpenModel, held: Price) -> Price:
        """A reply from a fallback costs the lower of that model's price and the one that was held."""
        if model.entry.id == self.prompter.chosen.id:
            return held
        own = (await self.billing.known_prices()).get(model.entry.reason_for(self.request.action))
        return held if own is None or own >= held.amount else replace(held, amount=own, waived=not own)


def story_version(inputs: PromptInputs | None) -> tuple[UUID, int] | None:
    return (inputs.context.timeline.story_id, inputs.context.retractions) if inputs else None
