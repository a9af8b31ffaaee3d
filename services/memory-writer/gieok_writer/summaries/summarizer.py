"""Makes the batch of one window: its own revisions, and the episodes and arcs that it completes."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from gieok_contracts.blocks import resolve
from gieok_contracts.events import MemoryRevised
from gieok_contracts.memory import Block, Revision
from gieok_contracts.narrative import reach
from gieok_contracts.numbers import Numbers
from gieok_models.excerpts import clip
from gieok_models.interface import Model, ModelError, Prompt
from gieok_runtime.database import Connection, Database
from gieok_runtime.ids import new_id
from gieok_runtime.model_calls import CallLog, Outdated
from gieok_runtime.model_calls_repository import Call
from gieok_runtime.problems import Unavailable
from gieok_writer.jobs import repository as jobs
from gieok_writer.jobs.repository import Job
from gieok_writer.revisions import repository
from gieok_writer.revisions.repository import View
from gieok_writer.summaries import compression, context, notes, prompting, quotations
from gieok_writer.summaries.compression import Retold
from gieok_writer.summaries.notes import Retelling, WindowNotes

log = logging.getLogger(__name__)

RETELLINGS_PER_JOB = 12
PASSING_CAUSES = ("rate_limited", "timeout", "unavailable")


@dataclass(frozen=True)
class Summary:
    batch: MemoryRevised
    quotations: Sequence[UUID]
    """These revisions are never shown to a model as context: it may be their text that it refuses."""
    provisional: bool
    billed: Call | None
    outage: bool = False
    """It is provisional for a cause that passes."""


@dataclass
class Summarizer:
    database: Database
    job: Job
    view: View
    calls: CallLog
    _known: Sequence[Block] = ()

    async def prompt(self, *, with_context: bool) -> Prompt:
        async with self.database.connection() as db:
            earlier = await context.load(db, self.view, self.job.window)
        self._known = earlier.known
        return prompting.for_window(self.job.window, earlier if with_context else earlier.without_text())

    async def by_model(
        self, model: Model, prompt: Prompt, *, retell_with: Model | None, billable: bool
    ) -> Summary:
        schema = notes.with_room(WindowNotes, notes.summary_room(self.job.window))
        written, _ = await model.structured(prompt, schema, self.calls)
        call = self.calls.succeeded()
        batch = await self._batch(written, retell_with or model)
        return Summary(batch, (), provisional=False, billed=call if billable else None)

    async def by_quotation(self) -> Summary:
        batch = await self._batch(quotations.of_window(self.job.window), None)
        return Summary(batch, [each.id for each in batch.revisions], provisional=True, billed=None)

    async def _batch(self, written: WindowNotes, model: Model | None) -> MemoryRevised:
        window = self.job.window
        own = context.without_copies(notes.revisions(window, written), self._known, window)
        return MemoryRevised(
            user_id=window.user_id,
            story_id=window.story_id,
            batch=window.window,
            edition=self.job.edition,
            sources=window.quoted,
            revisions=[*own, *await self._compress(own[0], model)],
            tags=notes.tags(written),
            affinity_change=notes.affinity_change(window, written),
        )

    async def _compress(self, detail: Revision, model: Model | None) -> list[Revision]:
        async with self.database.connection() as db:
            above = await repository.retellings(db, self.view)
            current = resolve([*await repository.history(db, self.view, detail.key), detail], self.view.live)
            outdated = await self._outdated(db, current, above)
            above = [block for block in above if block not in outdated]
            retold = Numbers.union(reach(block) for block in above if block.kind == "episode")
            details = await repository.details_outside(db, self.view, retold)
            gap = await jobs.first_gap(db, self.job)
        blocks = [*above, *current, *(each for each in details if each.key != detail.key)]
        made: list[Revision] = []
        while len(made) < RETELLINGS_PER_JOB:
            blocks.sort(key=lambda block: block.position)
            if not (due := compression.due(blocks, gap)) or not (text := await self._retell(*due, model)):
                break
            made.append(self._retelling(*due, text, len(made)))
            blocks += resolve(made[-1:], self.view.live)
        retired = (
            compression.retirement(each, detail.batch, detail.sources, each.position + 1) for each in outdated
        )
        return [*retired, *made]

    async def _outdated(self, db: Connection, detail: list[Block], above: list[Block]) -> list[Block]:
        """What a model retold from this window's quotations. Quoted retellings have their own redo."""
        stale = compression.retelling(detail, above) if self.job.edition else []
        return (
            []
            if not stale or await repository.quoted_keys(db, self.view, [each.key for each in stale])
            else stale
        )

    async def _retell(self, kind: Retold, children: Sequence[Block], model: Model | None) -> str | None:
        """None leaves it to the next job. The children stand in until then."""
        tokens = prompting.RETELLING_TOKENS[kind]
        try:
            if model:
                prompt = prompting.for_retelling(kind, children, self.job.window.style)
                schema = notes.with_room(Retelling, 2 * prompting.retelling_characters(kind, children))
                written, _ = await model.structured(prompt, schema, self.calls)
                self.calls.succeeded()
                return clip(written.summary, 2 * tokens)
        except Outdated, Unavailable:
            return None
        except ModelError as error:
            log.warning("no %s: %s", kind, error)
            if error.cause in PASSING_CAUSES:
                return None
        return quotations.of_blocks(children, tokens)

    def _retelling(self, kind: Retold, children: Sequence[Block], text: str, index: int) -> Revision:
        number = self.job.window.window
        return Revision(
            id=new_id(),
            batch=number,
            key=f"{kind}:{number}_{index}",
            kind=kind,
            position=children[-1].position,
            sources=Numbers.union([Numbers.of([number]), *map(reach, children)]),
            text=text,
            importance=max(child.importance for child in children),
            turns=compression.turns(children),
        )
