"""Brings a chat into a story, wholly or not at all."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.memory import Change
from gieok_contracts.numbers import Numbers
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.api import MESSAGE_CHARACTERS, TooLarge
from gieok_gateway.base.files.transfer import in_thread
from gieok_gateway.base.idempotency.keys import IdempotencyKey
from gieok_gateway.catalog.characters.access import visible_character
from gieok_gateway.features.chat_files import repository
from gieok_gateway.features.chat_files.files import read_chat_file
from gieok_gateway.features.chat_files.hand_edits import imported_edits
from gieok_gateway.features.chat_files.transcript import ChatFile, Summary
from gieok_gateway.memory.cache import load_uncached
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story import windows
from gieok_gateway.story.claims import Claim
from gieok_gateway.story.messages import Message
from gieok_gateway.story.reader import StoryReader, load_context
from gieok_gateway.story.stories import Stories
from gieok_gateway.story.timeline import Timeline
from gieok_gateway.turns.input_check import TextTooLong, check_input
from gieok_runtime.database import Connection, Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import NotFound, Unavailable

EPISODE_TURNS, ARC_TURNS = 50, 500
"""memory-writer merges summaries about this often, with one call each time."""
SUMMARIES_SECONDS, POLL_SECONDS = 5, 0.05


@dataclass(frozen=True)
class Target:
    user: User
    character_id: UUID
    timeline_id: UUID | None


@dataclass(frozen=True)
class ImportPlan:
    target: Target
    chat: ChatFile
    model_calls: int


@dataclass(frozen=True)
class Importer:
    database: Database
    stories: Stories

    async def plan(self, target: Target, data: bytes) -> ImportPlan:
        """Reads the file and estimates its cost. It changes nothing."""
        async with self.database.transaction() as db:
            # Started and taken back, so that the persona and settings are those that an import would get.
            await (rehearsal := db.transaction()).start()
            await self._start(db, target, conversation_id := new_id(), "")
            context = await load_context(db, target.user, conversation_id)
            waiting = await StoryReader(db, context).numbered(context.timeline.open)
            await rehearsal.rollback()
        chat = await in_thread(read_chat_file, data, context.zone, context.macros)
        try:
            check_input(chat.texts())
        except TextTooLong as error:  # A file that is past any limit gets a 413.
            detail = f"{error.where.capitalize()} has a text of more than {MESSAGE_CHARACTERS:,} characters."
            raise TooLarge(detail) from error
        visible = [*waiting, *(message for message in chat.messages if not message.hidden)]
        calls = await in_thread(_model_calls, visible, context.settings.summary_interval)
        if calls and context.summary_model and context.summary_model.price_reason:
            chat.report.note("Your summary model for this character costs gems", context.summary_model.name)
        return ImportPlan(target, chat, calls)

    async def carry_out(self, plan: ImportPlan, title: str, idempotency: IdempotencyKey) -> UUID:
        user, conversation_id = plan.target.user, new_id()
        async with self.database.transaction() as db:
            if earlier := await idempotency.claim(db, [conversation_id]):
                return earlier[0]
            await self._start(db, plan.target, conversation_id, title)
            await repository.add_header(db, user.id, conversation_id, plan.chat.header)
            async with self.stories.editing(db, user, conversation_id) as story:
                memory = await load_uncached(db, story.context) if plan.chat.edits else TimelineMemory()
                # The edits come before the windows close, since they say what a model may not write again.
                added = await story.add(plan.chat.messages)
                await story.queue_edits(await in_thread(_changes, plan.chat, added, memory))
                await story.close_due(await story.numbered(story.timeline.open))
        if plan.chat.summaries or plan.chat.edits:
            await self._await_summaries(story.timeline)
        return conversation_id

    async def _start(self, db: Connection, target: Target, conversation_id: UUID, title: str) -> None:
        user, character_id, beside = target.user, target.character_id, None
        await visible_character(db, user, character_id)
        if target.timeline_id:
            beside = await repository.conversation_in(db, user.id, target.timeline_id, character_id)
            if beside is None:
                raise NotFound("timeline with this character")
        await self.stories.start(db, user, conversation_id, character_id, title, beside)

    async def _await_summaries(self, timeline: Timeline) -> None:
        """Waits briefly for the imported summaries. If memory-writer is behind, they follow later."""
        with suppress(TimeoutError, Unavailable):
            async with asyncio.timeout(SUMMARIES_SECONDS):
                while True:
                    async with self.database.connection() as db:
                        if not await repository.has_queued_edits(db, timeline):
                            return
                    await asyncio.sleep(POLL_SECONDS)


def _model_calls(visible: Sequence[Message], interval: int) -> int:
    due = windows.due(visible, interval)
    turns = sum(map(windows.count_turns, due))
    return len(due) + turns // EPISODE_TURNS + turns // ARC_TURNS


def _changes(
    chat: ChatFile, added: Sequence[Message], memory: TimelineMemory
) -> list[tuple[Change, Claim | None, Message]]:
    edits = imported_edits(chat.edits, added, memory)
    return [*((change, None, last) for change, last in _summaries(chat.summaries, added)), *edits]


def _summaries(summaries: Sequence[Summary], added: Sequence[Message]) -> list[tuple[Change, Message]]:
    """Turns each summary into an edit, paired with the last message that it covers."""
    lasts = [added[summary.messages.spans[-1][1] - 1] for summary in summaries]
    changes = [
        Change(
            kind="detail",
            text=summary.text,
            pinned=summary.pinned,
            # Messages that were added together, with no hidden one between them, are numbered in a row.
            about=Numbers(
                (first, first + end - start)
                for start, end in summary.messages.spans
                if (first := added[start].number)
            ),
            position=last.position,
        )
        for summary, last in zip(summaries, lasts, strict=True)
    ]
    return list(zip(changes, lasts, strict=True))
