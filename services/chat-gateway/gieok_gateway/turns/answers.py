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
from gieok_gateway.story.generations.pieces import Piece, piece_after
from gieok_gateway.story.generations.records import Generation
from gieok_gateway.story.generations.replies import Replies
from gieok_gateway.story.messages import Message
from gieok_gateway.story.reader import StoryReader
from gieok_gateway.turns.schemas import Given, RecalledView, TurnAnswer, remembered
from gieok_gateway.turns.writing import Turn
from gieok_runtime.problems import NotFound, as_problem


@dataclass(frozen=True)
class TurnAnswers:
    """Where a method takes a `turn`, that is the one which this very request began."""

    memories: MemoryCache
    replies: Replies

    async def whole(self, user: User, generation: Generation, turn: Turn | None = None) -> TurnAnswer:
        async for _ in self.replies.follow(generation):
            pass
        return (await self._stored(user, generation, turn))[0]

    async def events(
        self, user: User, generation: Generation, offset: int = 0, turn: Turn | None = None
    ) -> AsyncIterator[bytes]:
        """Each event's id is its offset in the stream, which a client can resume from."""
        try:
            if turn is None:
                await self.replies.mark_streamed(generation)
            async for piece in self.replies.follow(generation, offset):
                offset = piece.offset
                yield _events_of(piece) or sse.HEARTBEAT
            answer, start = await self._stored(user, generation, turn)
        except Exception as error:  # noqa: BLE001 (raised in mid-stream, it would only drop the connection)
            yield sse.event("error", as_problem(error).body)
            return
        yield _events_of(piece_after(offset, answer.reply.text, start)) + sse.event("done", answer)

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

    async def _stored(self, user: User, generation: Generation, turn: Turn | None) -> tuple[TurnAnswer, int]:
        """Returns the answer, and the offset in the stream at which its reply begins."""
        if turn and turn.answer:
            return turn.answer, turn.reply.start
        async with self.memories.snapshot(user, generation.conversation_id) as (db, context, memory):
            try:
                reply = await (story := StoryReader(db, context)).message(generation.reply_id)
            except NotFound as error:  # Another client has given it up or deleted it.
                raise StoryChanged from error
            answered, quoted = await story.answered_by(reply), await _quoted(story, reply)
        return TurnAnswer.of(context, memory, answered, reply, quoted), reply.origin.get("start", 0)


def _events_of(piece: Piece) -> bytes:
    reset = sse.event("reset", {}, piece.offset - len(piece.text)) if piece.restarts else b""
    return reset + (sse.event("delta", {"text": piece.text}, piece.offset) if piece.text else b"")


async def _quoted(story: StoryReader, reply: Message) -> list[Message]:
    return await story.numbered(reply.origin.get("given", {}).get("messages", ()))
