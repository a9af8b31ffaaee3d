"""Issues bearer tokens, and stores only their hashes."""

import hashlib
import secrets
from datetime import timedelta
from uuid import UUID

from gieok_gateway.base.accounts import repository
from gieok_gateway.base.accounts.schemas import Issued, TokenKind
from gieok_runtime.database import Connection, Database
from gieok_runtime.ids import new_id
from gieok_runtime.problems import NotFound

PREFIXES = {"key": "gk", "session": "gs", "invitation": "gi"}
INVITATION_LIFE = timedelta(days=7)


async def issue_key(db: Connection, user_id: UUID, token_id: UUID, name: str) -> Issued:
    return await _issue(db, user_id, token_id, "key", name, None)


async def issue_session(db: Connection, user_id: UUID, life: timedelta) -> Issued:
    return await _issue(db, user_id, new_id(), "session", "session", life)


async def issue_invitation(db: Connection, user_id: UUID) -> Issued:
    """Issues an invitation, and ends any earlier one."""
    issued = await _issue(db, user_id, new_id(), "invitation", "invitation", INVITATION_LIFE)
    await repository.end_invitations(db, user_id, keep=issued.id)
    return issued


async def delete_expired_tokens(database: Database) -> None:
    async with database.connection() as db:
        await repository.delete_expired_tokens(db)


def hash_token(token: str) -> bytes:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).digest()


async def _issue(
    db: Connection, user_id: UUID, token_id: UUID, kind: TokenKind, name: str, life: timedelta | None
) -> Issued:
    if not await repository.lock(db, user_id):
        raise NotFound("user")
    token = f"{PREFIXES[kind]}_{secrets.token_urlsafe(32)}"
    expires_at = await repository.add_token(db, user_id, token_id, hash_token(token), kind, name, life)
    return Issued(id=token_id, token=token, expires_at=expires_at)
