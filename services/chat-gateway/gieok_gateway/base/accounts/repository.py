"""Reads and writes users and their tokens."""

from datetime import datetime, timedelta
from uuid import UUID

from gieok_gateway.base.accounts.columns import USER
from gieok_gateway.base.accounts.schemas import Account, Token, TokenKind, User
from gieok_runtime.database import Connection


async def add_user(db: Connection, user_id: UUID, name: str, admin: bool, time_zone: str) -> None:
    await db.execute(
        "INSERT INTO users (user_id, name, admin, time_zone) VALUES ($1, $2, $3, $4)",
        user_id,
        name,
        admin,
        time_zone,
    )


async def lock(db: Connection, user_id: UUID) -> bool:
    """Orders the changes to a user's password and tokens. False if there is no such user."""
    return bool(await db.fetchval("SELECT true FROM users WHERE user_id = $1 FOR NO KEY UPDATE", user_id))


async def account(db: Connection, user_id: UUID) -> Account | None:
    row = await db.fetchrow(
        f"SELECT {USER}, login FROM users LEFT JOIN logins USING (user_id) WHERE user_id = $1", user_id
    )
    return Account(**row) if row else None


async def accounts(db: Connection, search: str, after: UUID | None, limit: int) -> list[Account]:
    rows = await db.fetch(
        f"""
        SELECT {USER}, login FROM users LEFT JOIN logins USING (user_id)
        WHERE strpos(lower(concat_ws(' ', name, login)), lower($1)) > 0 AND ($2::uuid IS NULL OR user_id > $2)
        ORDER BY user_id LIMIT $3
        """,
        search,
        after,
        limit,
    )
    return [Account(**row) for row in rows]


async def update_user(db: Connection, user: User) -> None:
    await db.execute(
        "UPDATE users SET name = $2, time_zone = $3 WHERE user_id = $1", user.id, user.name, user.time_zone
    )


async def add_token(
    db: Connection,
    user_id: UUID,
    token_id: UUID,
    token_hash: bytes,
    kind: TokenKind,
    name: str,
    life: timedelta | None,
) -> datetime | None:
    """Returns when it expires. Under an id that exists, it replaces that token."""
    expires_at: datetime | None = await db.fetchval(
        """
        INSERT INTO tokens (user_id, id, hash, name, expires_at, invitation)
        VALUES ($1, $2, $3, $4, now() + $5, $6)
        ON CONFLICT (user_id, id) DO UPDATE SET hash = excluded.hash RETURNING expires_at
        """,
        user_id,
        token_id,
        token_hash,
        name,
        life,
        kind == "invitation",
    )
    return expires_at


async def tokens(db: Connection, user_id: UUID, after: UUID | None, limit: int) -> list[Token]:
    rows = await db.fetch(
        """
        SELECT id, name, created_at, expires_at, may_be_link,
            CASE WHEN invitation THEN 'invitation' WHEN expires_at IS NULL THEN 'key' ELSE 'session' END
                AS kind
        FROM tokens
        WHERE user_id = $1 AND ($2::uuid IS NULL OR id > $2) AND (expires_at IS NULL OR expires_at > now())
        ORDER BY id LIMIT $3
        """,
        user_id,
        after,
        limit,
    )
    return [Token(**row) for row in rows]


async def delete_token(db: Connection, user_id: UUID, token_id: UUID) -> bool:
    return bool(
        await db.fetchval(
            "DELETE FROM tokens WHERE user_id = $1 AND id = $2 RETURNING true", user_id, token_id
        )
    )


async def end_sessions(db: Connection, user_id: UUID, keep: UUID | None = None) -> None:
    await db.execute(
        "DELETE FROM tokens WHERE user_id = $1 AND expires_at IS NOT NULL AND id IS DISTINCT FROM $2",
        user_id,
        keep,
    )


async def end_invitations(db: Connection, user_id: UUID, keep: UUID | None = None) -> None:
    await db.execute(
        "DELETE FROM tokens WHERE user_id = $1 AND invitation AND id IS DISTINCT FROM $2", user_id, keep
    )


async def delete_expired_tokens(db: Connection) -> None:
    await db.execute("DELETE FROM tokens WHERE expires_at < now()")
