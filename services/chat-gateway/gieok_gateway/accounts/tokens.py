"""Bearer tokens, which are stored only as hashes."""

import hashlib
import secrets
from datetime import timedelta
from uuid import UUID

from gieok_gateway.accounts import repository
from gieok_runtime.database import Connection
from gieok_runtime.problems import NotFound


async def issue_token(
    db: Connection, user_id: UUID, token_id: UUID, name: str, life: timedelta | None = None
) -> str:
    """An API key, or with a `life`, a session."""
    if not await repository.lock(db, user_id):
        raise NotFound("user")
    token = f"{'gs' if life else 'gk'}_{secrets.token_urlsafe(32)}"
    await repository.add_token(db, user_id, token_id, hash_token(token), name, life)
    return token


def hash_token(token: str) -> bytes:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).digest()
