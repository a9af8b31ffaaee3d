"""Reads and writes logins and their password hashes."""

from typing import NamedTuple
from uuid import UUID

import asyncpg

from gieok_runtime.database import Connection
from gieok_runtime.problems import Conflict


class Credentials(NamedTuple):
    user_id: UUID
    login: str
    password_hash: str


async def named(db: Connection, login: str) -> Credentials | None:
    row = await db.fetchrow("SELECT user_id, login, password_hash FROM logins WHERE login = $1", login)
    return Credentials(*row) if row else None


async def of(db: Connection, user_id: UUID) -> Credentials | None:
    row = await db.fetchrow("SELECT user_id, login, password_hash FROM logins WHERE user_id = $1", user_id)
    return Credentials(*row) if row else None


async def store(db: Connection, credentials: Credentials) -> None:
    try:
        await db.execute(
            """
            INSERT INTO logins (user_id, login, password_hash) VALUES ($1, $2, $3)
            ON CONFLICT (user_id) DO UPDATE SET login = $2, password_hash = $3
            """,
            *credentials,
        )
    except asyncpg.UniqueViolationError as error:
        raise Conflict("login_taken", "Someone else has this login.") from error
