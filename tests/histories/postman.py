"""Stands in for the broker and for the model's pace, and is as unkind as either may be."""

import asyncio
from itertools import count

from gieok_contracts.events import EVENTS
from tests.support.scribe import scribe

WAITING = ("writer.jobs", "writer.outbox", "gateway.outbox")


class Postman:
    def __init__(self, product, db, random):
        self._product, self._db, self._random = product, db, random
        self._bag, self._thinking, self._calls = [], [], count()
        product.fake.structured = self._late

    async def _late(self, call):
        self._thinking.append(done := asyncio.Event())
        await done.wait()
        answer = scribe(call)
        for fact in answer.get("facts", ()):  # A model need not find the same key twice.
            fact["key"] += f"_{next(self._calls)}" if fact["key"].startswith("once") else ""
        return answer

    async def deliver(self, share):
        """That share of the events, in any order and some to come again, and of the model's answers."""
        rows = await self._db.fetch(
            """
            WITH gateway AS (DELETE FROM gateway.outbox RETURNING id, topic, payload),
            writer AS (DELETE FROM writer.outbox RETURNING id, topic, payload)
            SELECT * FROM gateway UNION ALL SELECT * FROM writer ORDER BY id
            """
        )
        for _, topic, payload in rows:
            event = EVENTS[topic].model_validate_json(payload)
            self._bag += [(service, event) for service in event.consumers]
        self._random.shuffle(self._bag)
        size = round(len(self._bag) * share)
        due, self._bag = self._bag[:size], self._bag[size:]
        self._bag += [letter for letter in due if self._random.random() < 0.2]
        for service, event in due:
            await self._product.services[service].runtime.inbox.handlers[event.topic](event)
        for done in [each for each in self._thinking if self._random.random() < share]:
            self._thinking.remove(done)
            done.set()

    async def deliver_all(self):
        while True:
            await self.deliver(1)
            waiting = " UNION ALL ".join(f"SELECT FROM {table}" for table in WAITING)
            if not (self._bag or await self._db.fetch(waiting)):
                return
            await asyncio.sleep(0.01)
