"""A request that repeats an `Idempotency-Key` gets the ids that the first one made, and makes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from typing import Annotated, Any
from uuid import UUID

from litestar import Request
from litestar.params import HeaderParameter

from gieok_gateway.base.idempotency import repository
from gieok_runtime.database import Connection, Database
from gieok_runtime.ids import NOBODY
from gieok_runtime.problems import Conflict

KEPT_FOR = timedelta(days=1)

Header = Annotated[
    str | None,
    HeaderParameter(
        name="Idempotency-Key",
        max_length=255,
        description="Repeat the request under the same key within a day, and it is carried out once.",
    ),
]


@dataclass(frozen=True)
class IdempotencyKey:
    """A handler receives this as `idempotency`. If the request has no key, it is never a repeat."""

    caller: UUID = NOBODY
    digest: bytes | None = None
    body_hash: bytes = b""

    async def claim(self, db: Connection, ids: Sequence[UUID] = ()) -> list[UUID] | None:
        """Returns the first request's ids, or None if this is the first.

        Call it in the transaction that does the work, so that a failure frees the key.
        """
        while self.digest and not await repository.add(db, self.caller, self.digest, self.body_hash, ids):
            if (earlier := await self.earlier(db)) is not None:
                return earlier
        return None

    async def earlier(self, db: Connection) -> list[UUID] | None:
        found = await repository.find(db, self.caller, self.digest) if self.digest else None
        if found and found[0] != self.body_hash:
            raise Conflict("idempotency_key_reused", "This Idempotency-Key was used for another request.")
        return found[1] if found else None


async def idempotency_key_of(
    request: Request[Any, Any, Any], idempotency_key: Header = None
) -> IdempotencyKey:
    if not idempotency_key:
        return IdempotencyKey()
    return IdempotencyKey(
        caller=request.user.id if request.user else NOBODY,
        digest=_digest(request.method, request.url.path, idempotency_key),
        body_hash=sha256(request.scope["query_string"] + b"\n" + await request.body()).digest(),
    )


async def ids_under(db: Connection, user_id: UUID, path: str, key: str) -> list[UUID] | None:
    """Gives the ids that a POST to the path made under this key, whatever its body was."""
    found = await repository.find(db, user_id, _digest("POST", path, key))
    return found[1] if found else None


async def release_key(db: Connection, user_id: UUID, key: bytes | None) -> None:
    """Lets a request that failed be sent again under its key."""
    if key:
        await repository.free(db, user_id, key)


def _digest(method: str, path: str, key: str) -> bytes:
    return sha256(f"{method} {path} {key}".encode()).digest()


async def expire_keys(database: Database) -> None:
    async with database.connection() as db:
        await repository.expire(db, KEPT_FOR)
