"""Runs one job: asks the model outside any transaction, then commits revisions, charge and event as one."""

import logging
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from gieok_contracts.liveness import LivenessQuery
from gieok_models.interface import Model, ModelError
from gieok_runtime import metrics, model_calls_repository
from gieok_runtime.database import Connection, Database
from gieok_runtime.erasure import Erasure
from gieok_runtime.events.broker import Broker
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.model_calls import CheckedCallLog, Outdated
from gieok_runtime.peers import Peers
from gieok_runtime.problems import Unavailable
from gieok_runtime.telemetry import continue_trace, span
from gieok_writer.jobs import repository as jobs
from gieok_writer.jobs.models import SummaryModels
from gieok_writer.jobs.payment import Payment
from gieok_writer.jobs.repository import Job, Lease, Priority
from gieok_writer.revisions.stories import LockedStory, lock_story
from gieok_writer.revisions.view import TimelineView
from gieok_writer.settings import Settings
from gieok_writer.summaries.summarizer import TRANSIENT_CAUSES, Summarizer, Summary

log = logging.getLogger(__name__)

DAY_SECONDS = 86_400
OUTAGE_SECONDS, QUOTA_SECONDS = 2, 300
LONGEST_WAY_SECONDS = 30
"""A job that makes way for replies looks again after this long, since the operator may have acted."""
MIN_CALL_TOKENS = 5_000
"""A smaller call counts as this many tokens, so that the quota also limits the number of calls."""
BACKLOG_SHARE = 0.9


@dataclass(frozen=True)
class Wait:
    """The job has to wait. The model was not asked, so no attempt is used up."""

    seconds: float


Outcome = Summary | ModelError | Wait | None
"""An error makes the job try again. None means that the window has left the story."""


@dataclass(frozen=True)
class Worker:
    database: Database
    outbox: Outbox
    broker: Broker
    peers: Peers
    erasure: Erasure
    models: SummaryModels
    settings: Settings

    @property
    def can_redo(self) -> bool:
        return self.models.free is not None

    async def work(self, lease: Lease) -> None:
        async with self.database.connection() as db:
            job = await jobs.next_job(db, lease, redo=self.can_redo)
        if job is None:
            await self.release(lease)
            return
        with continue_trace(job.trace), span("summarize"):
            payment = Payment(self.database, self.outbox, self.peers, job)
            query = LivenessQuery(
                user_id=lease.user_id,
                story_id=lease.story_id,
                window=job.window.window,
                timeline_id=lease.timeline_id,
            )
            calls = CheckedCallLog(self.database, self.broker, query)
            try:
                outcome = await self._attempt(lease, job, calls, payment)
            except Outdated:
                outcome = Wait(0)
            except Unavailable as error:
                log.warning("a summary waits: %s", error.detail)
                outcome = Wait(OUTAGE_SECONDS)
            async with self.database.transaction() as db:
                await self._commit(db, lease, job, outcome, payment)
                await calls.save(db)
            await self.erasure.delete_if_erased(lease.user_id)
            if any(not call.failed for call in calls.calls):
                async with self.database.connection() as db:
                    await jobs.end_outage(db, self.settings.summary_redo_seconds)

    async def release(self, lease: Lease) -> None:
        async with self.database.transaction() as db:
            await lock_story(db, lease.user_id, lease.story_id)
            await jobs.release(db, lease)
            await jobs.schedule(db, lease.user_id, lease.story_id, lease.timeline_id)
        await self.erasure.delete_if_erased(lease.user_id)

    async def _attempt(self, lease: Lease, job: Job, calls: CheckedCallLog, payment: Payment) -> Outcome:
        chosen = None if job.failures > 1 else self.models.chosen(job.window.style)
        # A window that has left its timeline may still be live in a fork, so use the event's live set.
        live = lease.live if job.window.window in lease.live else job.window.timeline.live
        if chosen or self.models.free:
            if not (live := await calls.live()):
                return None
            if await self._over_quota(lease):
                return Wait(QUOTA_SECONDS)
            if wait := _making_way(chosen or self.models.free, calls):
                return wait
        view = TimelineView(lease.user_id, lease.story_id, live, job.window.window)
        first_gap = partial(jobs.first_gap, job=job)
        summarizer = Summarizer(self.database, job.window, job.edition, view, calls, first_gap)
        # The model may have refused the context and not the window, so later attempts show only its keys.
        prompt = await summarizer.prompt(with_context=not job.refused)
        paid = chosen is not None and await payment.reserve(prompt)
        try:
            if model := chosen if paid else self.models.free:
                if wait := _making_way(model, calls):
                    return wait
                return await summarizer.with_model(model, rollup_model=self.models.free, billable=paid)
        except ModelError as error:
            log.warning("no summary: %s", error)
            if job.edition or job.failures < len(self.settings.summary_retry_seconds):
                return error
            return replace(await summarizer.with_quotations(), outage=error.cause in TRANSIENT_CAUSES)
        return await summarizer.with_quotations()

    async def _over_quota(self, lease: Lease) -> bool:
        """True if the user's quota is spent. Imports and redos stop earlier, to leave some for live chats."""
        if not self.settings.rate_limit:
            return False
        async with self.database.connection() as db:
            _, tokens = await model_calls_repository.unpaid(db, lease.user_id, MIN_CALL_TOKENS)
        share = 1 if lease.priority == Priority.LIVE else BACKLOG_SHARE
        return tokens >= share * self.settings.unpaid_tokens_per_day

    async def _commit(
        self, db: Connection, lease: Lease, job: Job, outcome: Outcome, payment: Payment
    ) -> None:
        story = await lock_story(db, lease.user_id, lease.story_id)
        wanted = await jobs.release(db, lease) and await jobs.is_current(db, job)
        await payment.settle(db, outcome.billed if wanted and isinstance(outcome, Summary) else ())
        if wanted:
            match outcome:
                case Summary():
                    await self._store(story, lease, job, outcome)
                case ModelError():
                    delays = self.settings.summary_retry_seconds
                    seconds = self._redo_seconds(job.failures + 1) if job.edition else delays[job.failures]
                    await jobs.retry(db, job, seconds, refused=outcome.cause not in TRANSIENT_CAUSES)
                case Wait(seconds):
                    await jobs.postpone(db, job, seconds)
                case None:
                    await jobs.finish(db, job)
        await jobs.schedule(db, lease.user_id, lease.story_id, lease.timeline_id)

    async def _store(self, story: LockedStory, lease: Lease, job: Job, summary: Summary) -> None:
        db = story.db
        # A rollup made during a hand edit may repeat what the edit removed. The next job makes it again.
        stale = await jobs.missed_an_edit(db, lease)
        kept = [
            each
            for each in summary.batch.revisions
            if not (each.sources & story.purged or (stale and each.text and each.kind in ("episode", "arc")))
        ]
        batch = summary.batch.model_copy(
            update={"revisions": kept, "interim": summary.provisional and self.can_redo}
        )
        await story.store(batch, summary.quotations)
        await self.outbox.add(db, batch)
        await jobs.stop_waiting_for(db, lease.user_id, lease.story_id, batch.sources)
        if summary.provisional:
            await jobs.schedule_redo(
                db, job, self._redo_seconds(job.edition) if self.can_redo else 0, outage=summary.outage
            )
        else:
            await jobs.finish(db, job)
        if not job.edition:
            lag = datetime.now(UTC) - job.window.asked_at
            metrics.MEMORY_LAG.record(max(lag.total_seconds(), 0), {"bulk": job.window.bulk})

    def _redo_seconds(self, tries: int) -> float:
        return min(self.settings.summary_redo_seconds * 4.0 ** min(tries, 20), DAY_SECONDS)


def _making_way(model: Model | None, calls: CheckedCallLog) -> Wait | None:
    """Memory waits while the model's quota runs low, here or at the gateway, so that replies get the rest."""
    seconds = model and max(model.state.background_wait_seconds, calls.strained.get(model.state.key, 0))
    return Wait(min(seconds, LONGEST_WAY_SECONDS)) if seconds else None
