"""Makes the batch of one window: its own revisions, and the episodes and arcs that it completes."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from gieok_contracts.blocks import resolve
from gieok_contracts.events import MemoryRevised, Summarize
from gieok_contracts.memory import Block, Revision
from gieok_contracts.narrative import dependencies
from gieok_contracts.numbers import Numbers
from gieok_models.excerpts import clip
from gieok_models.interface import Model, ModelError, Prompt
from gieok_runtime.database import Connection, Database
from gieok_runtime.ids import new_id
from gieok_runtime.model_calls import CallLog, Outdated
from gieok_runtime.model_calls_repository import Call
from gieok_runtime.problems import Unavailable
from gieok_writer.revisions.context import MemoryContext, load_context
from gieok_writer.revisions.rollups import load_narrative, retirement
from gieok_writer.revisions.view import TimelineView
from gieok_writer.summaries import compression, entries, notes, prompting, quotations, sizes
from gieok_writer.summaries.asking import ask_for_notes, ask_for_rollup
from gieok_writer.summaries.compression import RollupKind
from gieok_writer.summaries.keys import with_earlier_keys
from gieok_writer.summaries.notes import WindowNotes
from gieok_writer.summaries.sources import with_sources

log = logging.getLogger(__name__)

ROLLUPS_PER_JOB = 12
TRANSIENT_CAUSES = ("rate_limited", "timeout", "unavailable")


@dataclass(frozen=True)
class Summary:
    batch: MemoryRevised
    quotations: Sequence[UUID]
    """These revisions are never shown to a model as context, because it may have refused their text."""
    provisional: bool
    billed: Sequence[Call]
    outage: bool = False
    """It is True if the summary is provisional because of a transient failure."""


@dataclass
class Summarizer:
    database: Database
    window: Summarize
    edition: int
    view: TimelineView
    calls: CallLog
    first_gap: Callable[[Connection], Awaitable[int | None]]
    """It finds the position of the first other window that has no summary. Rollups stop before it."""
    _context: MemoryContext = field(default_factory=MemoryContext)
    """The model was shown this, or a part of it."""

    async def prompt(self, *, with_context: bool) -> Prompt:
        """Loads the window's context, and returns its prompt for a model that takes it whole."""
        async with self.database.connection() as db:
            earlier = await load_context(db, self.view, self.window)
        self._context = prompting.affordable(self.window, earlier if with_context else earlier.without_text())
        return prompting.for_window(self.window, self._context)

    async def with_model(self, model: Model, *, rollup_model: Model | None, billable: bool) -> Summary:
        written, used = await ask_for_notes(model, self.window, self._context, self.calls)
        batch = await self._batch(written, rollup_model or model)
        return Summary(batch, (), provisional=False, billed=used if billable else ())

    async def with_quotations(self) -> Summary:
        self._context = self._context.without_text()
        batch = await self._batch(quotations.of_window(self.window), None)
        return Summary(batch, [each.id for each in batch.revisions], provisional=True, billed=())

    async def _batch(self, written: WindowNotes, model: Model | None) -> MemoryRevised:
        window = self.window
        made = entries.revisions(window, written, self._context)
        detail, *others = with_sources(with_earlier_keys(made, window, self._context), window, self._context)
        told = [] if window.without_summary else [detail, *await self._compress(detail, model)]
        return MemoryRevised(
            user_id=window.user_id,
            story_id=window.story_id,
            batch=window.window,
            edition=self.edition,
            sources=window.quoted,
            revisions=told if window.summary_only else [*told, *others],
            tags=[] if window.summary_only else notes.tags(written),
            affinity_change=0
            if window.summary_only
            else sizes.affinity_change(window, written.affinity_change),
        )

    async def _compress(self, detail: Revision, model: Model | None) -> list[Revision]:
        """Returns the revisions that retire stale rollups and add the ones that are due."""
        async with self.database.connection() as db:
            blocks, stale = await load_narrative(db, self.view, detail, redo=self.edition > 0)
            gap = await self.first_gap(db)
        made: list[Revision] = []
        while len(made) < ROLLUPS_PER_JOB:
            blocks.sort(key=lambda block: block.position)
            if not (due := compression.next_rollup(blocks, gap)) or not (
                text := await self._rollup_text(*due, model)
            ):
                break
            made.append(self._rollup(*due, text, len(made)))
            blocks += resolve(made[-1:], self.view.live)
        retired = (
            retirement(each.revision, detail.batch, detail.sources, each.position + 1) for each in stale
        )
        return [*retired, *made]

    async def _rollup_text(
        self, kind: RollupKind, children: Sequence[Block], model: Model | None
    ) -> str | None:
        """Writes a rollup's text, or returns None to leave the rollup to the next job."""
        tokens = sizes.ROLLUP_TOKENS[kind]
        try:
            if model:
                return clip(
                    await ask_for_rollup(model, kind, children, self.window.style, self.calls), 2 * tokens
                )
        except Outdated, Unavailable:
            return None
        except ModelError as error:
            log.warning("no %s: %s", kind, error)
            if error.cause in TRANSIENT_CAUSES:
                return None
        return quotations.of_blocks(children, tokens)

    def _rollup(self, kind: RollupKind, children: Sequence[Block], text: str, index: int) -> Revision:
        number = self.window.window
        return Revision(
            id=new_id(),
            batch=number,
            key=f"{kind}:{number}_{index}",
            kind=kind,
            position=children[-1].position,
            sources=Numbers.union([Numbers.of([number]), *map(dependencies, children)]),
            text=text,
            importance=max(child.importance for child in children),
            turns=compression.turns(children),
        )
