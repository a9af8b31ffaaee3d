"""Keeps the replies that are under way. They outlive their request, and any replica can follow one."""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any
from uuid import UUID

from gieok_gateway.base.sse import HEARTBEAT_SECONDS
from gieok_gateway.story.generations import repository
from gieok_gateway.story.generations.lifecycle import StoryChanged
from gieok_gateway.story.generations.pieces import Piece, piece_after
from gieok_gateway.story.generations.records import Generation
from gieok_models.interface import Usage
from gieok_runtime import metrics
from gieok_runtime.database import Connection, Database, DatabaseUnavailable
from gieok_runtime.problems import Problem
from gieok_runtime.semaphores import KeyedSemaphore
from gieok_runtime.server import CLOSING_SECONDS

SAVE_SECONDS = 1
POLL_SECONDS = 0.25
QUEUE_SECONDS = 60
INTERRUPT_SECONDS = 3


class Reply:
    def __init__(self, generation: Generation, *, streamed: bool = False, leased_at: float = 0) -> None:
        self.generation, self.text = generation, ""
        self.start = 0
        """Its text begins at this offset of the stream."""
        self.origin: dict[str, object] = {}
        """This says which model writes it."""
        self.leased_at = leased_at
        """Its lease was last taken or renewed no earlier than this, by the monotonic clock."""
        self.streamed = streamed
        """Someone reads it as it is written, so its text is charged however it ends."""
        self.interruption: Problem | None = None
        """This problem broke it off, if its user did not stop it."""
        self.usage, self.cut_short = Usage(), False
        self.problem: Problem | None = None
        self.ended = self._accepted = False
        self._changed = asyncio.Event()
        self.stopped, self._began = False, time.monotonic()
        self._scope: asyncio.Timeout | None = None
        self._stopped_for: Problem | None = None

    @property
    def origin_fields(self) -> dict[str, object]:
        """These notes are stored in its message's origin."""
        notes = {
            **self.origin,
            "start": self.start,
            "interrupted": self.interruption and self.interruption.code,
        }
        return {name: value for name, value in notes.items() if value}

    def accept(self) -> None:
        self._accepted = True
        self._wake()

    async def accepted(self) -> None:
        """Waits until it is paid for and prompted, or raises what refused it."""
        if not (self._accepted or self.ended):
            await self._changed.wait()
        if self.problem and not self._accepted:
            raise self.problem

    def write(self, piece: str) -> None:
        if piece:
            if not (self.text or self.start):
                metrics.FIRST_TOKEN.record(time.monotonic() - self._began)
            self.text += piece
            self._wake()

    def restart(self) -> None:
        """Takes back all its text. That uses up one offset, which tells a reader who has heard of it."""
        if self.text:
            self.start, self.text, self.cut_short = self.start + len(self.text) + 1, "", False
            self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def end(self, problem: Problem | None) -> None:
        self.problem, self.ended = problem, True
        metrics.REPLIES.add(1, {"outcome": problem.code if problem else "ok"})
        self._changed.set()

    def stop(self, why: Problem | None = None) -> None:
        if not self.stopped:
            self.stopped, self._stopped_for = True, why
        if self._scope and not self._scope.expired():
            self._scope.reschedule(0)

    @asynccontextmanager
    async def until_stopped(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(0 if self.stopped else None) as self._scope:
                yield
        except TimeoutError:
            self.interruption = self._stopped_for
        finally:
            self._scope = None

    async def follow(self, offset: int) -> AsyncIterator[Piece]:
        while not self.ended or offset < self.start + len(self.text):
            if offset >= self.start + len(self.text):
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await self._changed.wait()
            piece = piece_after(offset, self.text, self.start)
            offset = piece.offset
            if piece.text or not self.ended:
                yield piece
        if self.problem:
            raise self.problem


class Replies:
    def __init__(self, database: Database, lease_seconds: float, stores_at_once: int) -> None:
        self._database, self._lease_seconds = database, lease_seconds
        self._running: dict[UUID, tuple[Reply, asyncio.Task[None]]] = {}
        self._stores = KeyedSemaphore(stores_at_once, DatabaseUnavailable)
        self._stores_of_user = KeyedSemaphore(max(stores_at_once // 2, 1), DatabaseUnavailable)
        self._stores_of_story = KeyedSemaphore(1, DatabaseUnavailable)

    def start(self, reply: Reply, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._running[reply.generation.id] = reply, task
        task.add_done_callback(lambda _: self._running.pop(reply.generation.id))

    @asynccontextmanager
    async def storing(self, user_id: UUID, story_id: UUID, deadline: float) -> AsyncIterator[Connection]:
        """Opens a transaction for a finished reply. It waits long, and uses only part of the pool.

        Replies that wait for one story or one user do so out here, where they keep nobody else waiting.
        """

        def left() -> float:
            return max(deadline - time.monotonic(), POLL_SECONDS)

        async with (
            self._stores_of_story.acquire(story_id, left()),
            self._stores_of_user.acquire(user_id, left()),
            self._stores.acquire(None, left()),
            self._database.transaction(left()) as db,
        ):
            yield db

    async def mark_streamed(self, generation: Generation) -> None:
        """Call it before any text is sent to someone who did not begin the reply."""
        if running := self._running.get(generation.id):
            running[0].streamed = True
        async with self._database.connection() as db:
            await repository.mark_streamed(db, generation)

    async def was_read(self, reply: Reply) -> bool:
        """True if any of its text has been streamed, from this replica or another."""
        if reply.text.strip() and not reply.streamed:
            async with self._database.connection() as db:
                saved = await repository.latest(
                    db, reply.generation.user_id, reply.generation.conversation_id
                )
            reply.streamed = bool(saved and saved.generation == reply.generation and saved.streamed)
        return reply.streamed and bool(reply.text.strip())

    def follow(self, generation: Generation, offset: int = 0) -> AsyncIterator[Piece]:
        """Yields its text from `offset` on, with an empty piece now and then while it is silent.

        Raises the problem that ended it. From another replica the last pieces may be missing.
        """
        if running := self._running.get(generation.id):
            return running[0].follow(offset)
        return self._poll(generation, offset)

    async def stop(self, generation: Generation, why: Problem | None = None) -> None:
        if running := self._running.get(generation.id):
            running[0].stop(why)
        else:
            async with self._database.connection() as db:
                await repository.ask_to_stop(db, generation, why.body if why else None)

    async def interrupt(self, user_id: UUID, conversation_id: UUID) -> bool:
        """Call it before a change to the conversation. Returns True if a reply was being read.

        That reply is stopped, kept and charged. The change itself gives up any other that is under way.
        """
        async with self._database.connection() as db:
            saved = await repository.latest(db, user_id, conversation_id)
        if not (saved and saved.state == "active" and saved.streamed):
            return False
        await self.stop(saved.generation, StoryChanged())
        with suppress(Problem, TimeoutError):
            async with asyncio.timeout(INTERRUPT_SECONDS):
                async for _ in self.follow(saved.generation):
                    pass
        return True

    async def finish(self, seconds: float) -> None:
        """On the way out, replies get time to finish. Then they are stopped, and keep what they have."""
        for timeout in (seconds, CLOSING_SECONDS):
            if self._running:
                await asyncio.wait([task for _, task in self._running.values()], timeout=timeout)
            for reply, _ in self._running.values():
                reply.stop()

    async def save(self) -> None:
        if replies := [reply for reply, _ in self._running.values()]:
            asked_at = time.monotonic()
            async with self._database.connection() as db:
                texts = [(reply.generation, reply.text, reply.start) for reply in replies]
                active = await repository.renew(db, texts, self._lease_seconds)
            for reply in replies:
                if (row := active.get(reply.generation.id)) is None:
                    reply.stop(StoryChanged())
                    continue
                reply.streamed |= row["streamed"]
                if row["renewed"]:
                    reply.leased_at = asked_at
                if row["stopping"]:
                    reply.stop(row["problem"] and Problem.from_body(row["problem"]))

    async def _poll(self, generation: Generation, offset: int) -> AsyncIterator[Piece]:
        while True:
            async with self._database.connection() as db:
                saved = await repository.latest(db, generation.user_id, generation.conversation_id)
            if not saved or saved.generation.id != generation.id or saved.state == "done":
                return
            if saved.state == "failed" and saved.problem:
                raise Problem.from_body(saved.problem)
            yield (piece := piece_after(offset, saved.text, saved.start))
            offset = piece.offset
            await asyncio.sleep(POLL_SECONDS)
