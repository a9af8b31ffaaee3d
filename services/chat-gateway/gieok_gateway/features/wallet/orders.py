"""Sends the operator's orders to the ledger, so that none is called failed and then done, or done twice."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from hashlib import sha256
from uuid import UUID

from pydantic import BaseModel

from gieok_contracts.base import Service
from gieok_contracts.gems import TOO_LATE
from gieok_gateway.features.wallet import orders_repository as repository
from gieok_runtime.database import Database
from gieok_runtime.ids import new_id
from gieok_runtime.peers import Peers, Unanswered
from gieok_runtime.problems import Problem, Unavailable

DEADLINE = timedelta(seconds=4)
"""The ledger begins an order within this time, or never."""
WAIT = timedelta(seconds=5)
RETRIED_WITHIN = timedelta(hours=1)


class OutcomeUnknown(Unavailable):
    def __init__(self, key: str | None) -> None:
        super().__init__(
            "outcome_unknown",
            "The ledger did not answer, so it is not known yet whether this was carried out."
            " Send the same request again: it will be carried out only once.",
            idempotency_key=key,
        )


async def send[Result: BaseModel](
    database: Database,
    peers: Peers,
    path: str,
    answer: type[Result],
    body: BaseModel | None,
    key: str | None = None,
) -> Result:
    """Any problem other than `OutcomeUnknown` means that this attempt changed nothing, and never will."""
    async with database.connection() as db:
        query = {"key": key, "deadline": (await repository.now(db) + DEADLINE).isoformat()}
    try:
        return await peers.ask(
            Service.LEDGER, "POST", path, answer, body=body, query=query, seconds=WAIT.total_seconds()
        )
    except Unanswered as error:
        raise OutcomeUnknown(key) from error
    except Problem as refusal:
        if refusal.code == TOO_LATE:
            raise Unavailable("ledger_unavailable", "The ledger is too slow at the moment.") from refusal
        raise


@asynccontextmanager
async def own_key(database: Database, user_id: UUID, path: str, body: BaseModel) -> AsyncIterator[str]:
    """Gives a key to an order that came without one.

    While an order's outcome is unknown, the same order again is taken for its retry and gets its key.
    The key is stored first, so this also holds if the gateway dies while it waits.
    """
    digest = sha256(f"{path} {body.model_dump_json()}".encode()).digest()
    async with database.connection() as db:
        earlier = await repository.unanswered(db, user_id, digest, RETRIED_WITHIN)
        key = earlier or str(new_id())
        if not earlier:
            await repository.add(db, user_id, key, digest, WAIT)
    try:
        yield key
    except Problem as problem:
        if isinstance(problem, OutcomeUnknown):
            with suppress(Unavailable):
                async with database.connection() as db:
                    await repository.mark_unanswered(db, user_id, key)
        elif not earlier:
            await forget_key(database, user_id, key)
        elif isinstance(problem, Unavailable):  # This attempt says nothing about the earlier one.
            raise OutcomeUnknown(key) from problem
        raise
    await forget_key(database, user_id, key)


async def forget_key(database: Database, user_id: UUID, key: str) -> None:
    """The order's outcome is known, so the next one like it is a new order."""
    with suppress(Unavailable):
        async with database.connection() as db:
            await repository.delete(db, user_id, key)


async def expire_orders(database: Database) -> None:
    async with database.connection() as db:
        await repository.expire(db, RETRIED_WITHIN)
