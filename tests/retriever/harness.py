"""A retriever in the test process, and one story told to it as the gateway and the writer would."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

from gieok_contracts.base import Service
from gieok_contracts.events import MemoryRevised, MessagePosted, MessagesPurged, StoryMessage
from gieok_contracts.liveness import Liveness
from gieok_contracts.memory import Revision
from gieok_contracts.numbers import NOTHING, Numbers
from gieok_contracts.recall import IndexStatus, Progress, ProgressRequest, RecallRequest, RecallResponse
from gieok_runtime.ids import new_id
from tests.support.services import eventually, listen, running, url_of

START = datetime(2026, 3, 1, 12, tzinfo=UTC)


class Retriever:
    def __init__(self, runtime):
        self.runtime = runtime

    async def hear(self, event):
        await self.runtime.inbox.handlers[event.topic](event)

    async def ask(self, path, answer, body=None):
        method = "POST" if body else "GET"
        return await self.runtime.peers.ask(Service.RETRIEVER, method, path, answer, body=body, seconds=30)

    async def status(self):
        return await self.ask("/status", IndexStatus)


async def all_is_live(_query):
    """It stands in for the gateway."""
    return Liveness(live=Numbers([(1, 2**31 - 1)]), retractions=0)


@asynccontextmanager
async def retriever_on(deployment, *, broker=False, **settings):
    listener = listen()
    settings.setdefault("embedder_query_seconds", 20)  # or a busy machine would change the results
    async with running(
        Service.RETRIEVER,
        deployment,
        listener=listener,
        broker=broker,
        retriever_url=url_of(listener),
        **settings,
    ) as service:
        service.runtime.broker.ask_gateway = all_is_live
        yield Retriever(service.runtime)


class Tale:
    def __init__(self, retriever, user_id=None):
        self.retriever = retriever
        self.ids = {"user_id": user_id or new_id(), "story_id": new_id()}
        self.live, self.last, self.clock = NOTHING, 0, START

    def number(self):
        self.last += 1
        self.live |= Numbers.of([self.last])
        return self.last

    def posted(self, *texts):
        """The user and the character take turns."""
        messages = []
        for index, text in enumerate(texts):
            number, role = self.number(), "assistant" if index % 2 else "user"
            self.clock += timedelta(seconds=20)
            messages.append(StoryMessage(number=number, position=number, role=role, text=text, at=self.clock))
        return MessagePosted(**self.ids, messages=messages)

    async def say(self, *texts):
        event = self.posted(*texts)
        await self.retriever.hear(event)
        return [message.number for message in event.messages]

    def revised(self, window, *blocks, tags=(), batch=None, edition=1):
        """A block is a text, or some fields of a revision."""
        batch = batch or self.number()
        sources = Numbers.of([batch, *window])
        usual = {"batch": batch, "kind": "fact", "position": max(window, default=batch), "sources": sources}
        fields = [{"text": block} if isinstance(block, str) else block for block in blocks]
        revisions = [Revision(**{"id": new_id(), "key": str(new_id()), **usual, **each}) for each in fields]
        return MemoryRevised(
            **self.ids, batch=batch, edition=edition, sources=sources, revisions=revisions, tags=list(tags)
        )

    async def remember(self, window, *blocks, **options):
        event = self.revised(window, *blocks, **options)
        await self.retriever.hear(event)
        return [revision.id for revision in event.revisions]

    def retract(self, *numbers):
        self.live -= Numbers.of(numbers)

    async def purge(self, *numbers):
        await self.retriever.hear(MessagesPurged(**self.ids, numbers=Numbers.of(numbers)))

    async def indexed(self):
        return (await self.retriever.ask("/progress", Progress, ProgressRequest(**self.ids))).indexed

    async def settle(self, seconds=60):
        async def done():
            return self.live <= await self.indexed()

        await eventually(done, seconds)

    def request(self, query, **fields):
        usual = {"live": self.live, "context": [], "limit": 12, "time_zone": "UTC", "now": self.clock}
        names = {"user_name": "Sam", "character_name": "Rin"}
        return RecallRequest(**self.ids, query=query, **{**usual, **names, **fields})

    async def recall(self, query, **fields):
        return await self.retriever.ask("/recall", RecallResponse, self.request(query, **fields))

    async def found(self, query, **fields):
        return [message.number for message in (await self.recall(query, **fields)).messages]

    async def passed(self, query, **fields):
        return [
            message.number for message in (await self.recall(query, **fields)).messages if message.relevant
        ]

    async def memories(self, query, **fields):
        return [memory.revision_id for memory in (await self.recall(query, **fields)).memories]
