"""Creates each service's schema and role, and applies the SQL files that the schema has not seen."""

import asyncio
import re
import secrets
from collections.abc import Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import asyncpg

from gieok_contracts.base import Service
from gieok_runtime.database import role_name

MIGRATION_LOCK = 0x6769656F6B
LOCK_RETRY_SECONDS = 0.1
CONCURRENT_INDEX = re.compile(
    r"^CREATE (?:UNIQUE )?INDEX CONCURRENTLY (?:IF NOT EXISTS )?(?P<name>\w+)", re.MULTILINE
)


async def migrate(owner_url: str, passwords: Mapping[Service, str]) -> list[str]:
    """Bring every schema up to date, and return the names of the files that were applied.

    Several processes may do this at once. A service's role can log in only once it is given a password.
    """
    db = await asyncpg.connect(owner_url, timeout=10)
    try:
        await _lock(db)
        await db.execute("CREATE EXTENSION IF NOT EXISTS vector SCHEMA public")
        applied, token = [], secrets.token_urlsafe(32)
        for service in Service:
            await _create_role_and_schema(db, service, passwords.get(service))
            await db.execute(f"SET search_path = {service.schema}, public")
            names = await _apply_new(db, _scripts_of("runtime"))
            # A service starts as soon as its last file is applied, so its token must be there first.
            token = await _ensure_token(db, token)
            names += await _apply_new(db, _scripts_of(service.schema))
            applied += [f"{service.schema}/{name}" for name in names]
        return applied
    finally:
        await db.close()


def scripts(service: Service) -> list[Traversable]:
    """List the files that build a service's schema, in the order in which they are applied."""
    return _scripts_of("runtime") + _scripts_of(service.schema)


async def is_migrated(db: Any, service: Service) -> bool:
    exists = await db.fetchval("SELECT to_regclass('migrations') IS NOT NULL")
    return exists and not await _unapplied(db, scripts(service))


async def in_own_schema(db: Any, service: Service) -> bool:
    return bool(await db.fetchval("SELECT current_schema() = $1", service.schema))


async def service_token(db: Any) -> str:
    token: str = await db.fetchval("SELECT token FROM service_token")
    return token


def _scripts_of(package: str) -> list[Traversable]:
    return sorted((files(f"gieok_{package}") / "migrations").iterdir(), key=lambda script: script.name)


async def _lock(db: Any) -> None:
    """Take the migration lock, which is released when the connection closes.

    A concurrent index build waits for every older query, so it would deadlock with one that blocked here.
    """
    while not await db.fetchval("SELECT pg_try_advisory_lock($1)", MIGRATION_LOCK):  # noqa: ASYNC110
        await asyncio.sleep(LOCK_RETRY_SECONDS)


async def _create_role_and_schema(db: Any, service: Service, password: str | None) -> None:
    name = role_name(await db.fetchval("SELECT current_database()"), service)
    role, secret, exists = await db.fetchrow(
        "SELECT quote_ident($1), quote_literal($2::text), EXISTS (SELECT FROM pg_roles WHERE rolname = $1)",
        name,
        password,
    )
    database = await db.fetchval("SELECT quote_ident(current_database())")
    async with db.transaction():
        if not exists:
            await db.execute(f"CREATE ROLE {role}; GRANT {role} TO CURRENT_USER")
        if password:
            await db.execute(f"ALTER ROLE {role} LOGIN PASSWORD {secret}")
        await db.execute(f"""
            -- A login through a pooler needs these, because a pooler passes no start-up parameters on.
            ALTER ROLE {role} IN DATABASE {database} SET search_path = {service.schema}, public;
            ALTER ROLE {role} IN DATABASE {database} SET jit = off;
            CREATE SCHEMA IF NOT EXISTS {service.schema};
            CREATE TABLE IF NOT EXISTS {service.schema}.migrations (
                name text PRIMARY KEY, at timestamptz NOT NULL DEFAULT now()
            );
            GRANT USAGE ON SCHEMA {service.schema} TO {role};
            GRANT SELECT ON {service.schema}.migrations TO {role};
            ALTER DEFAULT PRIVILEGES IN SCHEMA {service.schema}
                GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO {role};
        """)


async def _unapplied(db: Any, scripts: list[Traversable]) -> list[Traversable]:
    applied = {row["name"] for row in await db.fetch("SELECT name FROM migrations")}
    return [script for script in scripts if script.name not in applied]


async def _apply_new(db: Any, scripts: list[Traversable]) -> list[str]:
    """Apply each new file in a transaction of its own, except one that builds an index concurrently."""
    due = await _unapplied(db, scripts)
    for script in due:
        sql = script.read_text(encoding="utf-8")
        if index := CONCURRENT_INDEX.search(sql):
            await _build_index(db, index["name"], sql)
            await _mark_applied(db, script)
        else:
            async with db.transaction():
                await db.execute(sql)
                await _mark_applied(db, script)
    return [script.name for script in due]


async def _build_index(db: Any, name: str, sql: str) -> None:
    """Build an index unless an interrupted run finished it. An invalid one is dropped and built again."""
    index = f"{await db.fetchval('SELECT current_schema()')}.{name}"
    if not await db.fetchval("SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass($1)", index):
        await db.execute(f"DROP INDEX CONCURRENTLY IF EXISTS {index}")
        await db.execute(sql)


async def _mark_applied(db: Any, script: Traversable) -> None:
    await db.execute("INSERT INTO migrations (name) VALUES ($1)", script.name)


async def _ensure_token(db: Any, token: str) -> str:
    """Store the token unless this schema has one, and return the one that it has now."""
    await db.execute(
        "INSERT INTO service_token SELECT $1 WHERE NOT EXISTS (SELECT FROM service_token)", token
    )
    return await service_token(db)
