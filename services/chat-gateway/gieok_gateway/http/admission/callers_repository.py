"""One query begins a request: it finds the user, and counts the request against their limits."""

from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from gieok_gateway.base.accounts.columns import USER
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.base.quotas.columns import STORED_BYTES
from gieok_gateway.http.admission.limits import LimitRequest
from gieok_gateway.http.admission.limits_repository import ADMISSION
from gieok_runtime.database import Connection


class Caller(NamedTuple):
    user: User
    token_id: UUID | None
    """It is None for a JWT."""
    got_slot: bool | None
    """It is None over the rate or with the limits off, and False if a long request found no slot."""
    stored_bytes: int


async def with_token(db: Connection, token_hash: bytes, wanted: LimitRequest) -> Caller | None:
    found = f"""
        SELECT {USER}, tokens.id AS token_id, {STORED_BYTES} AS stored_bytes
        FROM tokens JOIN users USING (user_id)
        WHERE hash = $1 AND (expires_at IS NULL OR expires_at > now())
    """
    return await _admit(db, found, token_hash, wanted)


async def with_subject(
    db: Connection, subject: bytes, issued_at: datetime, wanted: LimitRequest
) -> Caller | None:
    found = f"""
        SELECT {USER}, NULL::uuid AS token_id, {STORED_BYTES} AS stored_bytes
        FROM subjects JOIN users USING (user_id)
        WHERE hash = $1 AND erased_at < $7
    """
    return await _admit(db, found, subject, wanted, issued_at)


async def _admit(
    db: Connection, found: str, key: bytes, wanted: LimitRequest, *more: object
) -> Caller | None:
    row = await db.fetchrow(
        f"WITH caller AS ({found}), admission AS ({ADMISSION})"
        " SELECT * FROM caller LEFT JOIN admission ON true",
        key,
        wanted.cost,
        wanted.slot_id,
        wanted.kind,
        wanted.max_concurrent,
        wanted.lease,
        *more,
    )
    return (
        Caller(User.model_validate(dict(row)), row["token_id"], row["got_slot"], row["stored_bytes"])
        if row
        else None
    )


async def lock_vacant_subject(db: Connection, subject: bytes, issued_at: datetime) -> bool:
    """True if a JWT of that time may open an account: there is none, and none was erased since."""
    return bool(
        await db.fetchval(
            """
            INSERT INTO subjects (hash) VALUES ($1) ON CONFLICT (hash) DO UPDATE SET hash = $1
            RETURNING user_id IS NULL AND erased_at < $2
            """,
            subject,
            issued_at,
        )
    )


async def assign_subject(db: Connection, subject: bytes, user_id: UUID) -> None:
    await db.execute("UPDATE subjects SET user_id = $2 WHERE hash = $1", subject, user_id)


async def forget_erased_subjects(db: Connection, oldest_jwt: timedelta) -> None:
    await db.execute(
        "DELETE FROM subjects WHERE user_id IS NULL AND erased_at < now() - $1::interval", oldest_jwt
    )
