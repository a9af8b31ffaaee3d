"""Brings a chat into a story, wholly or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.base import Service
from gieok_contracts.edits import Change
from gieok_contracts.jobs import Backlog
from gieok_contracts.numbers import Numbers
from gieok_gateway.accounts.access import User
from gieok_gateway.cards.transfer import in_thread
from gieok_gateway.characters.access import visible_character
from gieok_gateway.chat_files import repository
from gieok_gateway.chat_files.files import read_chat_file
from gieok_gateway.chat_files.transcript import Summary, Transcript
from gieok_gateway.conversations import messages_repository as messages
from gieok_gateway.conversations import repository as conversations
from gieok_gateway.conversations.messages import Message
from gieok_gateway.conversations.scene import Scene
from gieok_gateway.idempotency.keys import Once
from gieok_gateway.memory.edits import HandEdits
from gieok_gateway.story import windows
from gieok_gateway.story.changes import Stories
from gieok_runtime.database import Connection, Database
from gieok_runtime.ids import new_id
from gieok_runtime.peers import Peers
from gieok_runtime.problems import NotFound

EPISODE_TURNS, ARC_TURNS = 50, 500
"""About how often memory-writer retells summaries, with one call each time."""
SUMMARIES_PER_REQUEST = 100


@dataclass(frozen=True)
class Target:
    user: User
    character_id: UUID
    timeline_id: UUID | None


@dataclass(frozen=True)
class Plan:
    target: Target
    chat: Transcript
    model_calls: int


@dataclass(frozen=True)
class Importer:
    database: Database
    stories: Stories
    edits: HandEdits
    peers: Peers

    async def plan(self, target: Target, data: bytes) -> Plan:
        """Changes nothing."""
        async with self.database.transaction() as db:
            # Started and taken back, so that the persona and settings are those that an import would get.
            await (rehearsal := db.transaction()).start()
            await self._start(db, target, conversation_id := new_id(), "")
            scene = await conversations.scene(db, target.user, conversation_id)
            waiting = await messages.numbered(db, scene.timeline, scene.timeline.open)
            await rehearsal.rollback()
        chat = await in_thread(read_chat_file, data, scene.zone, scene.macros)
        told = [*waiting, *(message for message in chat.messages if not message.hidden)]
        calls = await in_thread(_model_calls, told, scene.settings.summary_interval)
        if calls and scene.summary_model and scene.summary_model.price_reason:
            chat.report.note("Your summary model for this character costs gems", scene.summary_model.name)
        return Plan(target, chat, calls)

    async def carry_out(self, plan: Plan, title: str, once: Once) -> UUID:
        if plan.chat.summaries:
            return await self._with_summaries(plan, title, once)
        conversation_id = new_id()
        async with self.database.transaction() as db:
            if earlier := await once.claim(db, [conversation_id]):
                return earlier[0]
            await self._add(db, plan, conversation_id, title)
        return conversation_id

    async def _with_summaries(self, plan: Plan, title: str, once: Once) -> UUID:
        """memory-writer makes their revisions, from numbers that have to be committed first.

        So the chat is deleted again if that fails, and the key is claimed last, so that a failure frees it.
        """
        user, conversation_id = plan.target.user, new_id()
        async with self.database.connection() as db:
            if earlier := await once.earlier(db):
                return earlier[0]
        await self.peers.ask(Service.WRITER, "GET", "/backlog", Backlog)  # if it is down, nothing is begun
        async with self.database.transaction() as db:
            scene, added = await self._add(db, plan, conversation_id, title)
        kept = False
        try:
            await self._remember(scene, await in_thread(_changes, plan.chat.summaries, added))
            async with self.database.transaction() as db:
                await repository.backdate_summaries(db, scene)
                earlier = await once.claim(db, [conversation_id])
            kept = not earlier
        finally:
            if not kept:
                async with self.database.transaction() as db:
                    await self.stories.delete(db, user, conversation_id)
        return earlier[0] if earlier else conversation_id

    async def _start(self, db: Connection, target: Target, conversation_id: UUID, title: str) -> None:
        user, character_id, beside = target.user, target.character_id, None
        await visible_character(db, user, character_id)
        if target.timeline_id:
            beside = await repository.conversation_in(db, user.id, target.timeline_id, character_id)
            if beside is None:
                raise NotFound("timeline with this character")
        await self.stories.start(db, user, conversation_id, character_id, title, beside)

    async def _add(
        self, db: Connection, plan: Plan, conversation_id: UUID, title: str
    ) -> tuple[Scene, list[Message]]:
        user = plan.target.user
        await self._start(db, plan.target, conversation_id, title)
        await repository.add_header(db, user.id, conversation_id, plan.chat.header)
        async with self.stories.editing(db, user, conversation_id) as story:
            return story.scene, await story.append(plan.chat.messages)

    async def _remember(self, scene: Scene, changes: Sequence[Change]) -> None:
        async def make(some: Sequence[Change]) -> None:
            await self.edits.make(scene.user, scene.conversation_id, lambda _scene, _memory: some)

        for start in range(0, len(changes), SUMMARIES_PER_REQUEST):
            await make(changes[start : start + SUMMARIES_PER_REQUEST])


def _model_calls(told: Sequence[Message], interval: int) -> int:
    due = windows.due(told, interval)
    turns = sum(map(windows.count_turns, due))
    return len(due) + turns // EPISODE_TURNS + turns // ARC_TURNS


def _changes(summaries: Sequence[Summary], added: Sequence[Message]) -> list[Change]:
    return [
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
            position=added[summary.messages.spans[-1][1] - 1].position,
        )
        for summary in summaries
    ]
