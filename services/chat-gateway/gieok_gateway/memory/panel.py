"""Builds what the memory panel shows: the blocks, one block's history and the affinity chart."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from uuid import UUID

from gieok_contracts.memory import Block, Kind
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.memory.cache import MemoryCache
from gieok_gateway.memory.core import core_memory
from gieok_gateway.memory.recall import RetrieverClient
from gieok_gateway.memory.schemas import (
    AffinityChart,
    AffinityPoint,
    BlockDetail,
    BlockView,
    MemoryView,
    Quoted,
    Remembered,
    Usage,
    Version,
    block_id,
)
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story import windows
from gieok_gateway.story.context import ConversationContext
from gieok_gateway.story.reader import StoryReader
from gieok_runtime.database import Database
from gieok_runtime.problems import NotFound

SOURCES_SHOWN = 200


def find_block(context: ConversationContext, memory: TimelineMemory, wanted: UUID) -> Block:
    for block in reversed(memory.blocks):
        if block_id(context, block.key) == wanted:
            return block
    raise NotFound("memory block")


@dataclass(frozen=True)
class MemoryPanel:
    database: Database
    memories: MemoryCache
    retriever: RetrieverClient
    budget: int

    async def overview(self, user: User, conversation_id: UUID, kind: Kind | None) -> MemoryView:
        async with self.memories.snapshot(user, conversation_id) as (db, context, memory):
            waiting = await StoryReader(db, context).numbered(context.timeline.open)
        shown = [block for block in memory.blocks if kind in (None, block.kind)]
        return MemoryView(
            blocks=[
                BlockView.of(context, block, **self._view_fields(context, memory, block)) for block in shown
            ],
            turns_until_summary=windows.turns_until_due(waiting, context.settings.summary_interval),
            pending=await self.retriever.pending(context, memory),
            provisional=memory.provisional,
            usage=Usage(tokens=core_memory(memory, context.clock, self.budget).tokens, budget=self.budget),
            affinity=memory.curve(context.settings).now,
            affinity_on=context.settings.affinity,
        )

    async def detail(self, context: ConversationContext, memory: TimelineMemory, wanted: UUID) -> BlockDetail:
        block = find_block(context, memory, wanted)
        numbers = (block.sources or memory.stating(block) or block.revision.sources) - memory.numbers
        async with self.database.connection() as db:
            sources = await StoryReader(db, context).numbered(islice(numbers, SOURCES_SHOWN))
        history = [
            Version(
                at=memory.batches[each.batch].at,
                text=None if each.keeps_text else each.text,
                **each.model_dump(include={"status", "retired", "by_hand"}),
            )
            for each in block.history
        ]
        about = self._view_fields(context, memory, block)
        return BlockDetail.of(context, block, **about, history=history, sources=list(map(Quoted.of, sources)))

    def _view_fields(
        self, context: ConversationContext, memory: TimelineMemory, block: Block
    ) -> Mapping[str, object]:
        parent = memory.parents.get(block.key)
        return {
            "at": memory.when(block),
            "importance": block.importance,
            "pinned": block.pinned,
            "by_hand": block.revision.by_hand and not block.revision.keeps_text,
            "status": block.status,
            "due": block.due,
            "when": block.when,
            "unknown_to": block.unknown_to,
            "turns": block.revision.turns,
            "parent_id": parent and block_id(context, parent.key),
            "in_prompt": block.key in core_memory(memory, context.clock, self.budget).keys,
        }


def affinity_chart(context: ConversationContext, memory: TimelineMemory) -> AffinityChart:
    curve, marks = memory.curve(context.settings), defaultdict(list)
    for block in memory.blocks:
        if block.kind == "turning_point":
            marks[block.history[0].batch].append(Remembered.of(context, block))
    points = [
        AffinityPoint(at=each.at, turning_points=marks[each.number], **curve.at(each.position).model_dump())
        for each in sorted(memory.batches.values(), key=lambda each: each.position)
        if (each.messages and not each.retelling) or marks[each.number]
    ]
    return AffinityChart(start=curve.at(0), now=curve.now, points=points)
