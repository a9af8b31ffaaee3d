"""Observers of model calls. They put each call in usage, and keep text that was taken back out of it."""

from uuid import UUID

from gieok_contracts.liveness import LivenessQuery
from gieok_contracts.numbers import Numbers
from gieok_runtime import metrics
from gieok_runtime import model_calls_repository as repository
from gieok_runtime.database import Connection, Database
from gieok_runtime.events.broker import Broker
from gieok_runtime.model_calls_repository import Call


class Outdated(Exception):
    """Something was taken back from the story after the prompt was made."""


class CallLog:
    """It holds the calls that are made for one piece of a user's work."""

    def __init__(self, database: Database, user_id: UUID) -> None:
        self._database, self._user_id = database, user_id
        self.calls: list[Call] = []

    async def starting(self, model: str, input_tokens: int) -> None:
        await self._admit(call := Call(self._user_id, model, input_tokens))
        self.calls.append(call)

    def ended(self, input_tokens: int, output_tokens: int) -> None:
        call = self.calls[-1]
        call.input_tokens, call.output_tokens = input_tokens, output_tokens
        for direction, tokens in (("input", input_tokens), ("output", output_tokens)):
            metrics.MODEL_TOKENS.add(tokens, {"model": call.model, "direction": direction})

    def succeeded(self) -> Call:
        """Marks the latest call as one whose answer is of use, and returns it."""
        self.calls[-1].failed = False
        return self.calls[-1]

    async def save(self, db: Connection) -> None:
        if self.calls:
            await repository.complete(db, self.calls)

    async def _admit(self, call: Call) -> None:
        async with self._database.connection() as db:
            await repository.add(db, call)


class CheckedCallLog(CallLog):
    """It serves a service that holds a copy of a story, which may be behind the gateway's."""

    def __init__(self, database: Database, broker: Broker, query: LivenessQuery) -> None:
        super().__init__(database, query.user_id)
        self._broker, self._query = broker, query
        self._retractions: int | None = None

    async def live(self) -> Numbers:
        """Gives the numbers that a prompt may be made from. A call is refused if any is taken back since."""
        answer = await self._broker.ask_gateway(self._query)
        self._retractions = answer.retractions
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
