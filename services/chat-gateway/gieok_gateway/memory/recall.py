"""Asks memory-retriever, then loads and checks what it found.

A retriever that lags may so omit something, but can never bring back what was deleted.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from gieok_contracts import words
from gieok_contracts.base import Service
from gieok_contracts.memory import Block
from gieok_contracts.numbers import Numbers
from gieok_contracts.recall import (
    ContextMessage,
    Progress,
    ProgressRequest,
    RecallRequest,
    RecallResponse,
    Span,
)
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.messages import Message
from gieok_gateway.story.reader import StoryReader
from gieok_runtime import metrics
from gieok_runtime.database import Database
from gieok_runtime.peers import Peers
from gieok_runtime.problems import Problem


@dataclass(frozen=True)
class Hit:
    message: Message
    partner: Message | None
    score: float
    relevant: bool
    passages: Sequence[Span]
    partner_passages: Sequence[Span]


@dataclass(frozen=True)
class RecallResult:
    """Both lists are best first."""

    hits: Sequence[Hit] = ()
    memories: Sequence[tuple[Block, float]] = ()


class RetrieverClient:
    def __init__(self, database: Database, peers: Peers) -> None:
        self._database, self._peers = database, peers

    async def recall(
        self,
        context: ConversationContext,
        memory: TimelineMemory,
        query: str,
        preceding: Sequence[ContextMessage],
        *,
        shown: Numbers,
        limit: int,
        seconds: float,
    ) -> RecallResult:
        timeline, skip = context.timeline, shown | memory.muted
        request = RecallRequest(
            user_id=timeline.user_id,
            story_id=timeline.story_id,
            live=timeline.live,
            skip=skip,
            query=query,
            context=list(preceding),
            limit=limit,
            user_name=context.user_name,
            character_name=context.character_name,
            time_zone=context.user.time_zone,
            now=datetime.now(UTC),
        )
        with metrics.timed(metrics.RECALL):
            found = await self._peers.ask(
                Service.RETRIEVER, "POST", "/recall", RecallResponse, body=request, seconds=seconds
            )
        numbers = Numbers.of(
            number for each in found.messages for number in (each.number, each.partner) if number
        )
        async with self._database.connection() as db:
            messages = await StoryReader(db, context).numbered(numbers - skip)
        secrets = [words.fingerprint(each.text) - context.names for each in memory.secrets]
        loaded = {each.number: each for each in messages if each.spoken and not _tells(each, secrets)}
        scores = {each.revision_id: each.score for each in found.memories}
        return RecallResult(
            [
                Hit(
                    loaded[each.number],
                    loaded.get(each.partner),
                    each.score,
                    each.relevant,
                    each.passages,
                    each.partner_passages,
                )
                for each in found.messages
                if each.number in loaded
            ],
            [(block, scores[block.revision.id]) for block in memory.current(scores)],
        )

    async def pending(self, context: ConversationContext, memory: TimelineMemory) -> int:
        """Counts the messages and windows that still wait to be indexed or summarized."""
        timeline = context.timeline
        waiting = timeline.live - timeline.open - memory.covered
        request = ProgressRequest(user_id=timeline.user_id, story_id=timeline.story_id)
        try:
            progress = await self._peers.ask(Service.RETRIEVER, "POST", "/progress", Progress, body=request)
        except Problem:
            return len(timeline.live)  # Nothing is known to be indexed.
        return len(waiting | (timeline.live - progress.indexed))


def _tells(message: Message, secrets: Sequence[words.Fingerprint]) -> bool:
    """A secret may be thought again in a window of which the model notes nothing."""
    said = words.fingerprint(message.text) if secrets else frozenset()
    return any(words.spells_out(said, each) for each in secrets)
