"""The operator, their backend and their payment webhooks change a user's wallet through these routes."""

from contextlib import suppress
from typing import Annotated
from uuid import UUID

from litestar import Router, get, post
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, HeaderParameter, JSONBody
from litestar.response import Stream
from pydantic import BaseModel

from gieok_contracts.base import Service
from gieok_contracts.gems import (
    Balance,
    Entry,
    HoldStatus,
    NewAdjustment,
    NewGrant,
    NewHold,
    NewRefund,
    NewRevocation,
    NewSpend,
    Statement,
)
from gieok_gateway.base.accounts import users
from gieok_gateway.base.api import PAGE_SIZE, Limit, NumberCursor
from gieok_gateway.base.live import feed
from gieok_gateway.features.wallet import orders, statements
from gieok_gateway.features.wallet.schemas import Purchase, SubscriptionGrant
from gieok_runtime.database import Database
from gieok_runtime.peers import Peers
from gieok_runtime.problems import AccountErased, NotFound, Unavailable
from gieok_runtime.repository import is_erased

HOLD = "/holds/{hold_id:uuid}"

Key = Annotated[
    str | None,
    HeaderParameter(
        name="Idempotency-Key",
        max_length=255,
        description="Repeat the request under the same key, however much later, and it is carried out once.",
    ),
]


class UsersWallet:
    def __init__(self, database: Database, peers: Peers, user_id: UUID, *, erased: bool) -> None:
        self._database, self._user_id, self._erased = database, user_id, erased
        self._peers, self._path = peers, f"/wallets/{user_id}"

    async def get[Result: BaseModel](self, path: str, answer: type[Result]) -> Result:
        return await self._peers.ask(Service.LEDGER, "GET", self._path + path, answer)

    def require_account(self) -> None:
        """The ledger may not have heard of the erasure yet."""
        if self._erased:
            raise AccountErased

    async def post[Result: BaseModel](
        self, path: str, answer: type[Result], body: BaseModel | None, key: str | None = None
    ) -> Result:
        """Sends an order that is safe to repeat as it is."""
        done = await orders.send(self._database, self._peers, self._path + path, answer, body, key)
        with suppress(Unavailable):  # The change is made, whether or not the user's devices hear of it.
            async with self._database.connection() as db:
                await feed.announce(db, self._user_id, "wallet")
        return done

    async def post_once[Result: BaseModel](
        self, path: str, answer: type[Result], body: NewGrant | NewAdjustment | NewHold, key: str | None
    ) -> Result:
        """Sends an order that only a key or a reference tells from the next one like it."""
        self.require_account()
        if key or body.reference:
            done = await self.post(path, answer, body, key)
            if key:  # It may be the key that an earlier answer named.
                await orders.forget_key(self._database, self._user_id, key)
            return done
        async with orders.own_key(self._database, self._user_id, path, body) as own_key:
            return await self.post(path, answer, body, own_key)


async def wallet_of(
    user_id: FromPath[UUID], database: NamedDependency[Database], peers: NamedDependency[Peers]
) -> UsersWallet:
    async with database.connection() as db:
        erased = not await users.find(db, user_id)
        if erased and not await is_erased(db, user_id):
            raise NotFound("user")
    return UsersWallet(database, peers, user_id, erased=erased)


@get("/wallet")
async def get_users_wallet(wallet: NamedDependency[UsersWallet]) -> Balance:
    wallet.require_account()
    return await wallet.get("", Balance)


@get("/statement")
async def get_users_statement(
    user_id: FromPath[UUID],
    database: NamedDependency[Database],
    peers: NamedDependency[Peers],
    limit: Limit = PAGE_SIZE,
    cursor: NumberCursor = None,
) -> Statement:
    """Lists the entries, newest first, with the operator's notes. An erased account's are still here."""
    await _require_books(database, peers, user_id)
    return await statements.page(peers, user_id, limit, cursor, notes=True)


@get("/statement.csv", media_type="text/csv")
async def export_users_statement(
    user_id: FromPath[UUID], database: NamedDependency[Database], peers: NamedDependency[Peers]
) -> Stream:
    await _require_books(database, peers, user_id)
    return await statements.as_csv(peers, user_id, notes=True)


@post("/grants")
async def grant_gems(
    data: JSONBody[NewGrant], wallet: NamedDependency[UsersWallet], idempotency_key: Key = None
) -> Entry:
    return await wallet.post_once("/grants", Entry, data, idempotency_key)


@post("/purchases")
async def record_purchase(
    data: JSONBody[Purchase], wallet: NamedDependency[UsersWallet], idempotency_key: Key = None
) -> Entry:
    """Grants paid gems, once for each payment however often its webhook comes."""
    grant = NewGrant(kind="paid", reason="purchase", **dict(data))
    return await wallet.post_once("/grants", Entry, grant, idempotency_key)


@post("/subscription-grants")
async def grant_subscription(
    data: JSONBody[SubscriptionGrant], wallet: NamedDependency[UsersWallet], idempotency_key: Key = None
) -> Entry:
    """Grants gems once for each subscription and month. Its reference is `SUBSCRIPTION/MONTH`."""
    grant = NewGrant(
        reason="subscription_monthly",
        reference=f"{data.subscription}/{data.month}",
        **data.model_dump(exclude={"subscription", "month"}),
    )
    return await wallet.post_once("/grants", Entry, grant, idempotency_key)


@post("/revocations")
async def revoke_grant(
    data: JSONBody[NewRevocation], wallet: NamedDependency[UsersWallet], idempotency_key: Key = None
) -> Entry:
    """Takes what is left of a grant after a chargeback, and whatever of it comes back later.

    It also works for an erased account, where nothing is left.
    """
    return await wallet.post("/revocations", Entry, data, idempotency_key)


@post("/adjustments")
async def adjust_wallet(
    data: JSONBody[NewAdjustment], wallet: NamedDependency[UsersWallet], idempotency_key: Key = None
) -> Entry:
    return await wallet.post_once("/adjustments", Entry, data, idempotency_key)


@post("/holds")
async def hold_gems(
    data: JSONBody[NewHold], wallet: NamedDependency[UsersWallet], idempotency_key: Key = None
) -> HoldStatus:
    """Reserves the price of an action of the operator's own. Too few gems is a 402."""
    return await wallet.post_once("/holds", HoldStatus, data, idempotency_key)


@get(HOLD)
async def get_hold(hold_id: FromPath[UUID], wallet: NamedDependency[UsersWallet]) -> HoldStatus:
    return await wallet.get(f"/holds/{hold_id}", HoldStatus)


@post(HOLD + "/spend", status_code=200)
async def spend_hold(
    hold_id: FromPath[UUID], wallet: NamedDependency[UsersWallet], data: JSONBody[NewSpend | None] = None
) -> HoldStatus:
    """Spends a hold. It is safe to repeat."""
    return await wallet.post(f"/holds/{hold_id}/spend", HoldStatus, data or NewSpend())


@post(HOLD + "/release", status_code=200)
async def release_hold(hold_id: FromPath[UUID], wallet: NamedDependency[UsersWallet]) -> HoldStatus:
    """Releases a hold. It is safe to repeat."""
    return await wallet.post(f"/holds/{hold_id}/release", HoldStatus, None)


@post(HOLD + "/refund")
async def refund_hold(
    hold_id: FromPath[UUID],
    wallet: NamedDependency[UsersWallet],
    data: JSONBody[NewRefund | None] = None,
    idempotency_key: Key = None,
) -> Entry:
    """Gives back what any hold spent, a reply's too. A hold has one refund, which is safe to repeat."""
    wallet.require_account()
    return await wallet.post(f"/holds/{hold_id}/refund", Entry, data or NewRefund(), idempotency_key)


async def _require_user(database: Database, user_id: UUID) -> None:
    async with database.connection() as db:
        if not await users.find(db, user_id):
            raise NotFound("user")


async def _require_books(database: Database, peers: Peers, user_id: UUID) -> None:
    if not (await statements.page(peers, user_id, 1, None, notes=False)).items:
        await _require_user(database, user_id)


ROUTES = [
    Router(
        "/users/{user_id:uuid}",
        route_handlers=[
            *(get_users_wallet, get_users_statement, export_users_statement),
            *(grant_gems, record_purchase, grant_subscription, revoke_grant, adjust_wallet),
            *(hold_gems, get_hold, spend_hold, release_hold, refund_hold),
        ],
        dependencies={"wallet": Provide(wallet_of)},
    )
]
