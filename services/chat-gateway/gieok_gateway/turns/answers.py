"""Gives a turn's answer to whoever asks for it, whole or as events, on any replica."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_gateway.base import sse
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.memory.cache import MemoryCache
from gieok_gateway.memory.prompt_records import selected_revisions
from gieok_gateway.story.generations.lifecycle import StoryChanged
from gieok_gateway.story.generations.records import Generation
from gieok_gateway.story.generations.replies import Replies
from gieok_gateway.story.messages import Message
from gieok_gateway.story.reader import StoryReader
from gieok_gateway.turns.schemas import Given, RecalledView, TurnAnswer, remembered
from gieok_gateway.turns.turn import Turn
from gieok_runtime.problems import NotFound, as_problem


@dataclass(frozen=True)
class TurnAnswers:
    """Where a method takes a `turn`, that is the one which this very request began."""

    memories: MemoryCache
    replies: Replies

    async def whole(self, user: User, generation: Generation, turn: Turn | None = None) -> TurnAnswer:
        async for _ in self.replies.follow(generation):
            pass
        return await self._stored(user, generation, turn)

    async def events(
        self, user: User, generation: Generation, offset: int = 0, turn: Turn | None = None
    ) -> AsyncIterator[bytes]:
        """Each delta's id is the number of characters so far, which a client can resume from."""
        try:
            if turn is None:
                await self.replies.mark_streamed(generation)
            async for piece in self.replies.follow(generation, offset):
                offset += len(piece)
                yield sse.event("delta", {"text": piece}, offset) if piece else sse.HEARTBEAT
            answer = await self._stored(user, generation, turn)
        except Exception as error:  # noqa: BLE001 (raised in mid-stream, it would only drop the connection)
            yield sse.event("error", as_problem(error).body)
            return
        if rest := answer.reply.text[offset:]:
            yield sse.event("delta", {"text": rest}, offset + len(rest))
        yield sse.event("done", answer)

    async def given(self, user: User, conversation_id: UUID, message_id: UUID) -> Given:
        async with self.memories.snapshot(user, conversation_id) as (db, context, memory):
            reply = await (story := StoryReader(db, context)).message(message_id)
            given = reply.origin.get("given", {})
            standing = await selected_revisions(db, context.timeline, given.get("selection"))
            recent = await story.numbered(Numbers.read(given.get("recent", ())))
            return Given(
                recalled=RecalledView.of(context, memory, reply, await _quoted(story, reply)),
                standing=remembered(context, memory, standing),
                recent=[message.id for message in recent],
            )

    async def _stored(self, user: User, generation: Generation, turn: Turn | None) -> TurnAnswer:
        if turn and turn.answer:
            return turn.answer
        async with self.memories.snapshot(user, generation.conversation_id) as (db, context, memory):
            try:
                reply = await (story := StoryReader(db, context)).message(generation.reply_id)
            except NotFound as error:  # Another client has given it up or deleted it.
                raise StoryChanged from error
            answered, quoted = await story.answered_by(reply), await _quoted(story, reply)
        return TurnAnswer.of(context, memory, answered, reply, quoted)


async def _quoted(story: StoryReader, reply: Message) -> list[Message]:
    return await story.numbered(reply.origin.get("given", {}).get("messages", ()))
