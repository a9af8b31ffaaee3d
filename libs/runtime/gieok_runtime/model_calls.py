"""Records each model call, and refuses one whose prompt holds text that has since been removed."""

from collections.abc import Mapping
from uuid import UUID

from gieok_contracts.liveness import LivenessQuery
from gieok_contracts.numbers import Numbers
from gieok_models.interface import Usage
from gieok_runtime import metrics
from gieok_runtime import model_calls_repository as repository
from gieok_runtime.database import Connection, Database
from gieok_runtime.events.broker import Broker
from gieok_runtime.model_calls_repository import Call


class Outdated(Exception):
    """Text was removed from the story after the prompt was built."""


class CallLog:
    """Records the model calls that are made for one piece of a user's work."""

    def __init__(self, database: Database, user_id: UUID) -> None:
        self._database, self._user_id = database, user_id
        self.calls: list[Call] = []

    async def starting(self, model: str, input_tokens: int) -> None:
        await self._admit(call := Call(self._user_id, model, input_tokens))
        self.calls.append(call)

    def ended(self, usage: Usage) -> None:
        call = self.calls[-1]
        call.input_tokens, call.output_tokens = usage.input_tokens, usage.output_tokens
        call.cached_tokens, call.cost = usage.cached_tokens, usage.cost
        for direction, tokens in (("input", usage.input_tokens), ("output", usage.output_tokens)):
            metrics.MODEL_TOKENS.add(tokens, {"model": call.model, "direction": direction})

    def succeeded(self) -> Call:
        """Mark the latest call as successful, and return it."""
        self.calls[-1].failed = False
        return self.calls[-1]

    async def save(self, db: Connection) -> None:
        if self.calls:
            await repository.complete(db, self.calls)

    async def _admit(self, call: Call) -> None:
        async with self._database.connection() as db:
            await repository.add(db, call)


class CheckedCallLog(CallLog):
    """Checks with the gateway before each call, because this service's copy of the story may be behind."""

    def __init__(self, database: Database, broker: Broker, query: LivenessQuery) -> None:
        super().__init__(database, query.user_id)
        self._broker, self._query = broker, query
        self._retractions: int | None = None
        self.strained: Mapping[str, float] = {}
        """The gateway reported this with what is live. See `Liveness`."""

    async def live(self) -> Numbers:
        """Return the numbers that a prompt may use. A later call is refused if any has been removed."""
        answer = await self._broker.ask_gateway(self._query)
        self._retractions, self.strained = answer.retractions, answer.strained
        return answer.live

    async def _admit(self, call: Call) -> None:
        await super()._admit(call)  # This comes first, so that nothing slow follows the check.
        try:
            answer = await self._broker.ask_gateway(self._query)
            if not answer.live or answer.retractions != self._retractions:
                raise Outdated
        except Exception:
            async with self._database.connection() as db:
                await repository.remove(db, call)
            raise
