"""A finished reply as its user sees it, read from what was stored."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_gateway.base import sse
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import Answer
from gieok_gateway.memory import repository
from gieok_gateway.memory.cache import Memories
from gieok_gateway.memory.schemas import Quoted, Remembered
from gieok_gateway.memory.state import Memory
from gieok_gateway.story import messages_repository as messages
from gieok_gateway.story.context import Scene
from gieok_gateway.story.generations.lifecycle import StoryChanged
from gieok_gateway.story.generations.replies import Replies
from gieok_gateway.story.generations.repository import Generation
from gieok_gateway.story.messages import Message
from gieok_gateway.story.schemas import MessageView
from gieok_runtime.database import Connection
from gieok_runtime.problems import NotFound, as_problem


class RecalledView(Answer):
    """What has been taken back since is left out."""

    messages: list[Quoted]
    memories: list[Remembered]


class ReplyView(MessageView):
    recalled: RecalledView


class TurnAnswer(Answer):
    message: MessageView | None
    """The message that was answered. Null only for another try at a greeting."""
    reply: ReplyView


class Given(Answer):
    recalled: RecalledView
    standing: list[Remembered]
    """The memories that stood in the prompt whatever was said."""
    recent: list[UUID]
    """The messages of the story that it was given word for word."""


@dataclass(frozen=True)
class Outcomes:
    memories: Memories
    replies: Replies

    async def answer(self, user: User, generation: Generation) -> TurnAnswer:
        async for _ in self.replies.follow(generation):
            pass
        return await self._stored(user, generation)

    async def events(
        self, user: User, generation: Generation, offset: int = 0, *, own: bool = False
    ) -> AsyncIterator[bytes]:
        """Each delta's id is the number of characters so far, which a client can resume from.

        `own` says that this request began the reply, and so has marked it as streamed.
        """
        try:
            if not own:
                await self.replies.mark_streamed(generation)
            async for piece in self.replies.follow(generation, offset):
                offset += len(piece)
                yield sse.event("delta", {"text": piece}, offset) if piece else sse.HEARTBEAT
            answer = await self._stored(user, generation)
        except Exception as error:  # noqa: BLE001 (raised in mid-stream, it would only drop the connection)
            yield sse.event("error", as_problem(error).body)
            return
        if rest := answer.reply.text[offset:]:
            yield sse.event("delta", {"text": rest}, offset + len(rest))
        yield sse.event("done", answer)

    async def given(self, user: User, conversation_id: UUID, message_id: UUID) -> Given:
        async with self.memories.snapshot(user, conversation_id) as (db, scene, memory):
            reply = await messages.one(db, scene, message_id)
            given = reply.origin.get("given", {})
            standing = await repository.selection(db, scene.timeline, given.get("selection"))
            recent = await messages.numbered(db, scene.timeline, Numbers.read(given.get("recent", ())))
            return Given(
                recalled=await _recalled(db, scene, memory, reply),
                standing=_remembered(scene, memory, standing),
                recent=[message.id for message in recent],
            )

    async def _stored(self, user: User, generation: Generation) -> TurnAnswer:
        async with self.memories.snapshot(user, generation.conversation_id) as (db, scene, memory):
            try:
                reply = await messages.one(db, scene, generation.reply_id)
            except NotFound as error:  # Another client has given it up or deleted it.
                raise StoryChanged from error
            said, curve = await messages.answered_by(db, scene, reply), memory.curve(scene.settings)
            return TurnAnswer(
                message=said and MessageView.of(said, curve),
                reply=ReplyView.of(reply, curve, recalled=await _recalled(db, scene, memory, reply)),
            )


async def _recalled(db: Connection, scene: Scene, memory: Memory, reply: Message) -> RecalledView:
    given = reply.origin.get("given", {})
    return RecalledView(
        messages=list(map(Quoted.of, await messages.numbered(db, scene.timeline, given.get("messages", ())))),
        memories=_remembered(scene, memory, list(map(UUID, given.get("memories", ())))),
    )


def _remembered(scene: Scene, memory: Memory, revision_ids: list[UUID]) -> list[Remembered]:
    return [Remembered.of(scene, memory.revisions[each]) for each in revision_ids if each in memory.revisions]
