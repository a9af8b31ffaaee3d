"""The audit's queries run as the database's owner, across schemas, and write nothing."""

from collections.abc import AsyncIterator
from typing import Any
from uuid import UUID

import asyncpg
from pydantic_core import from_json, to_json

from gieok_cli.audit.replay import Row

Connection = Any


async def connect(url: str) -> Connection:
    settings = {"default_transaction_read_only": "on", "jit": "off", "TimeZone": "UTC"}
    try:
        db = await asyncpg.connect(url, timeout=10, server_settings=settings)
    except ValueError as error:  # A slash in the password, for example, makes it look like the port.
        raise asyncpg.ClientConfigurationError("malformed URL") from error
    for name in ("json", "jsonb"):
        await db.set_type_codec(name, schema="pg_catalog", encoder=to_json, decoder=from_json)
    return db


async def is_append_only(db: Connection) -> bool:
    return bool(
        await db.fetchval("""
            SELECT true FROM pg_trigger
            WHERE tgrelid = 'ledger.entries'::regclass AND tgname = 'append_only' AND tgenabled IN ('O', 'A')
        """)
    )


def wallets(db: Connection) -> AsyncIterator[Row]:
    """Yield the stored wallet, lots and holds of every user who has a row in the ledger."""
    cursor: AsyncIterator[Row] = db.cursor(
        """
        SELECT user_id,
            (SELECT to_json(w) FROM ledger.wallets w WHERE w.user_id = known.user_id) AS wallet,
            to_json(ARRAY(SELECT l FROM ledger.lots l WHERE l.user_id = known.user_id)) AS lots,
            to_json(ARRAY(SELECT h FROM ledger.holds h WHERE h.user_id = known.user_id)) AS holds
        FROM (
            SELECT user_id FROM ledger.wallets UNION SELECT user_id FROM ledger.lots
            UNION SELECT user_id FROM ledger.holds UNION SELECT user_id FROM ledger.entries
        ) known
        """,
        prefetch=10,
    )
    return cursor


async def entries(db: Connection, user_id: UUID) -> list[Row]:
    rows: list[Row] = await db.fetch(
        """
        SELECT number, at, type, amount, change, balance_after, held_after, hold_id::text, grant_id::text,
            by_operator, lots
        FROM ledger.entries WHERE user_id = $1 ORDER BY number
        """,
        user_id,
    )
    return rows


async def payments_without_receipt(db: Connection) -> list[Row]:
    """Return the paid grants whose reference has no receipt, or the receipt of another entry."""
    rows: list[Row] = await db.fetch("""
        SELECT paid.user_id, paid.number, receipts.user_id AS other_user, receipts.number AS other_number
        FROM ledger.statement paid
        LEFT JOIN ledger.receipts
            ON key = encode(sha256(convert_to('["payment",' || to_json(reference) || ']', 'UTF8')), 'hex')
        WHERE type = 'grant' AND reason <> 'adjustment' AND lots -> 0 ->> 'kind' = 'paid'
            AND reference IS NOT NULL
            AND (receipts.user_id, receipts.number) IS DISTINCT FROM (paid.user_id, paid.number)
        ORDER BY 1, 2
    """)
    return rows


async def count_deliveries(db: Connection) -> int:
    return int(await db.fetchval("SELECT count(*) FROM gateway.charges"))


async def unmatched(db: Connection, users: list[UUID] | None = None) -> list[Row]:
    """Return each hold whose delivery differs from its charge, for these users or for all."""
    rows: list[Row] = await db.fetch(
        """
        WITH delivered AS (
            SELECT user_id, hold_id, count(*) AS deliveries, sum(amount) AS owed, min(reason) AS delivered_as
            FROM gateway.charges WHERE $1::uuid[] IS NULL OR user_id = ANY ($1) GROUP BY 1, 2
        ), charged AS (
            SELECT user_id, hold_id, count(*) FILTER (WHERE type = 'spend') AS spends, sum(amount) AS charged,
                min(reason) AS charged_as, bool_and(by_operator) AS by_operator
            FROM ledger.entries
            WHERE type IN ('spend', 'write_off') AND ($1 IS NULL OR user_id = ANY ($1)) GROUP BY 1, 2
        ), waiting AS (
            SELECT user_id, topic, payload FROM gateway.outbox
            UNION ALL SELECT user_id, topic, payload FROM gateway.deliveries WHERE consumer = 'billing-ledger'
        )
        SELECT unequal.*,
            user_id IN (SELECT user_id FROM waiting WHERE topic = 'user-erased') AS erasure_in_outbox,
            EXISTS (SELECT FROM gateway.users u WHERE u.user_id = unequal.user_id) AS has_account,
            (user_id, hold_id::text) IN (
                SELECT user_id, payload::json ->> 'hold_id' FROM waiting WHERE topic = 'gem-spend'
            ) AS in_outbox,
            (user_id, hold_id::text) IN (
                SELECT user_id, payload::json ->> 'hold_id' FROM ledger.dead_letters
                WHERE topic = 'gem-spend' AND user_id <> '00000000-0000-0000-0000-000000000000'
            ) AS dead_letter
        FROM (
            SELECT * FROM delivered FULL JOIN charged USING (user_id, hold_id)
            WHERE (deliveries = 1 AND spends = 1 AND owed = charged AND delivered_as = charged_as) IS NOT true
        ) unequal
        -- Nobody records the delivery of an operator's action, and an erased user's records are gone.
        WHERE deliveries IS NOT NULL OR NOT (
            by_operator OR EXISTS (SELECT FROM ledger.erased_users e WHERE e.user_id = unequal.user_id)
        )
        ORDER BY user_id, hold_id
        """,
        users,
    )
    return rows
