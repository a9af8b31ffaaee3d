"""Holds gems for a paid model, and then bills or releases them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from gieok_contracts.base import Service
from gieok_contracts.events import GemRelease, SummaryBilled
from gieok_contracts.gems import Hold, HoldRequest
from gieok_models.interface import Prompt
from gieok_models.metering import estimate_usage
from gieok_runtime.database import Connection, Database
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.ids import new_id
from gieok_runtime.model_calls_repository import Call
from gieok_runtime.peers import Peers
from gieok_runtime.problems import Problem
from gieok_writer.jobs import repository
from gieok_writer.jobs.repository import Job

TOKENS_PER_UNIT = 1_000


@dataclass
class Payment:
    """A payment covers one attempt at one job."""

    database: Database
    outbox: Outbox
    peers: Peers
    job: Job
    _request: HoldRequest | None = None
    _hold: Hold | None = None

    async def reserve(self, prompt: Prompt) -> bool:
        """Holds gems for this prompt. Returns False if the user has too few or the ledger is down."""
        window = self.job.window
        if window.style.price_reason is None:
            return True
        self._request = HoldRequest(
            id=new_id(),
            user_id=window.user_id,
            reason=window.style.price_reason,
            quantity=ceil((estimate_usage(prompt.texts).input_tokens + prompt.max_tokens) / TOKENS_PER_UNIT),
            max_price=window.style.max_price,
        )
        async with self.database.transaction() as db:
            await self._release_stale(db)
            await repository.set_hold(db, self.job, self._request.id)
        try:
            self._hold = await self.peers.ask(Service.LEDGER, "POST", "/holds", Hold, body=self._request)
        except Problem:
            return False
        return True

    async def settle(self, db: Connection, used: Sequence[Call]) -> None:
        """Bills the paid model's calls `used`, or releases the hold if no answer of that model was stored."""
        user_id, request, hold = self.job.window.user_id, self._request, self._hold
        if request is None:
            await self._release_stale(db)
        elif used and hold and hold.amount:
            tokens = sum(call.input_tokens + call.output_tokens for call in used)
            units = min(ceil(tokens / TOKENS_PER_UNIT) or 1, request.quantity)
            bill = SummaryBilled(
                user_id=user_id,
                story_id=self.job.window.story_id,
                window=self.job.window.window,
                hold_id=hold.id,
                reason=request.reason,
                quantity=units,
                amount=hold.amount // request.quantity * units,
            )
            await self.outbox.add(db, bill)
            for call in used:
                call.paid = True
        else:
            await self.outbox.add(db, GemRelease(user_id=user_id, hold_id=request.id))
        if request or self.job.stale_hold_id:
            await repository.set_hold(db, self.job, None)

    async def _release_stale(self, db: Connection) -> None:
        if self.job.stale_hold_id:
            await self.outbox.add(
                db, GemRelease(user_id=self.job.window.user_id, hold_id=self.job.stale_hold_id)
            )
