"""Records purges and erasures in any service's schema, and sends notifications."""

from collections.abc import Sequence
from uuid import UUID

from gieok_contracts.numbers import Numbers
from gieok_runtime.database import Connection
from gieok_runtime.ids import NOBODY

# Whatever removes a user's text takes this lock, which `pause_removals` waits for.
REMOVING = "pg_advisory_xact_lock_shared(uuid_hash_extended($1, 0))"


async def pause_removals(db: Connection, user_id: UUID) -> None:
    """Wait for the user's running purges and erasure, and block new ones until this transaction ends."""
    await db.execute("SELECT pg_advisory_xact_lock(uuid_hash_extended($1, 0))", user_id)


async def purged_from(db: Connection, user_id: UUID, story_id: UUID | None) -> Numbers:
    query = "SELECT numbers FROM purges WHERE user_id = $1 AND story_id = $2"
    return Numbers.read(await db.fetchval(query, user_id, story_id) or ())


async def mark_erased(db: Connection, user_id: UUID) -> None:
    await db.execute(f"INSERT INTO erased_users SELECT $1 FROM {REMOVING} ON CONFLICT DO NOTHING", user_id)


async def is_erased(db: Connection, user_id: UUID) -> bool:
    return bool(await db.fetchval("SELECT true FROM erased_users WHERE user_id = $1", user_id))


async def delete_rows_of(db: Connection, user_id: UUID, keep: Sequence[str] = ()) -> None:
    """Delete the user's rows from every table that has a `user_id`, so that no new table is forgotten."""
    tables = await db.fetch(
        """
        SELECT oid::regclass::text AS name FROM pg_class JOIN pg_attribute ON attrelid = oid
        WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r' AND attname = 'user_id'
            AND relname <> ALL ($1) ORDER BY oid
        """,
        ["erased_users", "outbox", "deliveries", *keep],
    )
    for table in tables:
        if table["name"] == "model_calls":  # What was spent stays in the totals, under no name.
            await db.execute("UPDATE model_calls SET user_id = $2 WHERE user_id = $1", user_id, NOBODY)
        else:
            await db.execute(f"DELETE FROM {table['name']} WHERE user_id = $1", user_id)
    # Events about gems hold no text, and the ledger must still hear of them.
    for waiting in ("outbox", "deliveries"):
        await db.execute(f"DELETE FROM {waiting} WHERE user_id = $1 AND story_id IS NOT NULL", user_id)


async def notify(db: Connection, channel: str, payload: str) -> None:
    await db.execute("SELECT pg_notify($1, $2)", channel, payload)


async def delete_expired(db: Connection, table: str, column: str) -> None:
    """Delete the rows whose time in `column` has passed. A locked row is left for the next sweep."""
    await db.execute(
        f"DELETE FROM {table} WHERE ctid = ANY"
        f" (ARRAY(SELECT ctid FROM {table} WHERE {column} < now() FOR UPDATE SKIP LOCKED))"
    )
