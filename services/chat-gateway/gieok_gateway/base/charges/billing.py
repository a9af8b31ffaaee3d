"""An action's gems are held first. The transaction that settles it then spends or releases them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import UUID

from gieok_contracts.base import Service
from gieok_contracts.events import GemRelease, GemSpend
from gieok_contracts.gems import Hold, HoldRequest, PriceList
from gieok_gateway.base.charges import repository
from gieok_gateway.base.live import feed
from gieok_runtime.database import Connection, Database
from gieok_runtime.events.outbox import Outbox
from gieok_runtime.ids import new_id
from gieok_runtime.peers import Peers
from gieok_runtime.problems import Unavailable


class Billing:
    def __init__(self, database: Database, outbox: Outbox, peers: Peers) -> None:
        self._database, self._outbox, self._peers = database, outbox, peers

    async def hold(self, user_id: UUID, hold_id: UUID, reason: str, max_price: int | None) -> Hold:
        """Raises the ledger's 402 or 409, or 503 if it is down and the action was not free when last seen."""
        request = HoldRequest(id=hold_id, user_id=user_id, reason=reason, max_price=max_price)
        try:
            return await self._peers.ask(Service.LEDGER, "POST", "/holds", Hold, body=request)
        except Unavailable:
            async with self._database.transaction() as db:
                if (await repository.known_prices(db)).get(reason) != 0:
                    raise
                await self.release(db, user_id, hold_id)  # It may have arrived, at a price that is new to us.
            return Hold(id=hold_id, amount=0)

    async def spend(
        self, db: Connection, user_id: UUID, hold: Hold, reason: str, quantity: int | None = None
    ) -> None:
        """Spends `hold.amount`, which may be less than was held."""
        if hold.amount:
            spend = GemSpend(user_id=user_id, hold_id=hold.id, quantity=quantity, at_most=hold.amount)
            await repository.add_charge(db, user_id, hold, reason)
            await self._outbox.add(db, spend)

    async def release(self, db: Connection, user_id: UUID, hold_id: UUID) -> None:
        await self._outbox.add(db, GemRelease(user_id=user_id, hold_id=hold_id))

    @asynccontextmanager
    async def holding(self, user_id: UUID, reason: str, max_price: int | None) -> AsyncIterator[Hold]:
        """The caller spends the hold in the transaction that does the work. An error releases it."""
        hold_id = new_id()
        try:
            yield await self.hold(user_id, hold_id, reason, max_price)
        except Exception:
            # If only the commit's answer was lost, the spend wins.
            async with self._database.transaction() as db:
                await self.release(db, user_id, hold_id)
            raise

    async def prices(self) -> PriceList:
        return await self._peers.ask(Service.LEDGER, "GET", "/prices", PriceList)

    async def known_prices(self) -> dict[str, int]:
        """Returns the prices as last seen, without asking the ledger."""
        async with self._database.connection() as db:
            return await repository.known_prices(db)

    async def refresh_prices(self) -> None:
        prices = await self.prices()
        async with self._database.connection() as db:
            if await repository.remember_prices(db, prices):
                await feed.announce(db, None, "prices")
