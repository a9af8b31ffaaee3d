"""Makes the last check before a reply's model is called, and records the call."""

from uuid import UUID

from gieok_gateway.story.generations import repository
from gieok_gateway.story.generations.lifecycle import StoryChanged
from gieok_gateway.story.generations.records import Generation, Price
from gieok_runtime.database import Connection, Database
from gieok_runtime.model_calls import CallLog, Outdated
from gieok_runtime.model_calls_repository import Call


class ReplyCalls(CallLog):
    """A call is made only if its generation is active, and nothing was taken back since its prompt."""

    def __init__(self, database: Database, generation: Generation) -> None:
        super().__init__(database, generation.user_id)
        self._generation = generation

    def prepare(self, price: Price, story: tuple[UUID, int] | None) -> None:
        """`story` names the story that the prompt was built from, and its count of retractions then."""
        self._price, self._story = price, story

    async def save_as(self, db: Connection, *, paid: bool) -> None:
        """`paid` says whether the latest call wrote a reply that is charged."""
        if self.calls:
            self.calls[-1].paid = paid
        await self.save(db)

    async def _admit(self, call: Call) -> None:
        async with self._database.connection() as db:
            current = await repository.begin_call(db, self._generation, self._price, call, self._story)
        if current is None:
            raise StoryChanged
        if not current:
            raise Outdated
