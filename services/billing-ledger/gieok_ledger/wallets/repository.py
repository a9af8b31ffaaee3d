"""These queries lock, load and save wallets. Each is one statement for any number of wallets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter

from gieok_contracts.gems import Kind
from gieok_ledger.rules.lots import Lot
from gieok_ledger.rules.wallet import HoldRecord, Receipt, Wallet
from gieok_runtime.database import Connection

KEPT_AFTER_ERASURE = ("wallets", "lots", "holds", "entries", "receipts")


@dataclass(slots=True)
class RowsToLoad:
    """A rule needs these rows. The next lots to spend, and all that is due, are always loaded."""

    holds: list[UUID] = field(default_factory=list)
    grants: list[UUID] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)

    def add(self, other: RowsToLoad) -> None:
        self.holds += other.holds
        self.grants += other.grants
        self.keys += other.keys
        self.reasons += other.reasons


@dataclass(slots=True)
class _Stored:
    user_id: UUID
    now: datetime
    gems: dict[Kind, int]
    held: int
    last_entry: int
    daily_granted_on: date | None
    erased: bool
    prices: dict[str, int] | None
    next_lots: list[Lot]
    other_lots: list[Lot]
    holds: list[HoldRecord]
    receipts: dict[str, Receipt] | None


_STORED = TypeAdapter(_Stored)


async def lock(db: Connection, users: list[UUID]) -> None:
    """Lock the wallets and create missing ones. Locks are taken in one order, so none can deadlock."""
    # Every statement here is a few index probes. Planning each anew would cost more than running it, and a
    # plan that was kept from when the tables were small would scan them.
    await db.execute("""
        SET LOCAL lock_timeout = '2s'; SET LOCAL plan_cache_mode = force_generic_plan;
        SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off;
        SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off
    """)
    await db.execute(
        """
        INSERT INTO wallets (user_id) SELECT unnest($1::uuid[]) ORDER BY 1
        ON CONFLICT (user_id) DO UPDATE SET held = wallets.held WHERE false -- locks, and writes nothing
        """,
        users,
    )


async def load(db: Connection, needs: Mapping[UUID, RowsToLoad], next_lots: int) -> dict[UUID, Wallet]:
    """Call this after `lock`, so that both the rows and the clock are current."""
    rows = await db.fetch(
        """
        WITH clock AS MATERIALIZED (SELECT clock() AS now)
        SELECT json_build_object(
            'user_id', w.user_id, 'now', now, 'held', held, 'last_entry', last_entry,
            'gems', json_build_object('daily', daily, 'free', free, 'paid', paid),
            'daily_granted_on', daily_granted_on,
            'erased', (SELECT count(*) > 0 FROM erased_users e WHERE e.user_id = w.user_id),
            'prices', (SELECT json_object_agg(reason, amount) FROM prices WHERE reason = ANY (need.reasons)),
            'next_lots', ARRAY(
                SELECT l FROM lots l WHERE l.user_id = w.user_id AND live
                ORDER BY kind, expires_at, id LIMIT $2
            ),
            'other_lots', ARRAY(
                SELECT l FROM lots l WHERE l.user_id = w.user_id AND live
                    AND kind = ANY ('{daily,free,paid}') AND expires_at <= now
                UNION ALL
                SELECT l FROM unnest(need.grants) AS named (id), LATERAL (
                    SELECT l FROM lots l WHERE l.user_id = w.user_id AND grant_id = named.id
                        AND grant_id <> l.id OFFSET 0
                ) found
                UNION ALL
                SELECT l FROM (
                    SELECT unnest(need.grants)
                    UNION
                    SELECT (portion ->> 'lot_id')::uuid
                    FROM unnest(touched.holds) h, jsonb_array_elements(h.lots) portion
                ) AS named (id), LATERAL (
                    SELECT l FROM lots l WHERE l.user_id = w.user_id AND l.id = named.id OFFSET 0
                ) found
            ),
            'holds', touched.holds,
            'receipts', (
                SELECT json_object_agg(key, json_build_object('contents', contents, 'entry', (
                    SELECT s FROM statement s WHERE (s.user_id, s.number) = (r.user_id, r.number)
                )))
                FROM receipts r WHERE key = ANY (need.keys)
            )
        )::text
        FROM clock,
            jsonb_to_recordset($1)
                AS need (user_id uuid, holds uuid[], grants uuid[], keys text[], reasons text[])
            JOIN wallets w USING (user_id),
            LATERAL (SELECT ARRAY(
                SELECT h FROM unnest(need.holds) AS named (id), LATERAL (
                    SELECT h FROM holds h WHERE h.user_id = w.user_id AND h.id = named.id OFFSET 0
                ) found
                UNION ALL
                SELECT h FROM holds h WHERE h.user_id = w.user_id AND state = 'open' AND expires_at <= now
            ) AS holds OFFSET 0) touched
        """,
        [
            {
                "user_id": user_id,
                "holds": of.holds,
                "grants": of.grants,
                "keys": of.keys,
                "reasons": of.reasons,
            }
            for user_id, of in needs.items()
        ],
        next_lots,
    )
    wallets = (_wallet(_STORED.validate_json(row[0]), next_lots) for row in rows)
    return {wallet.user_id: wallet for wallet in wallets}


def _wallet(stored: _Stored, next_lots: int) -> Wallet:
    return Wallet(
        user_id=stored.user_id,
        now=stored.now,
        gems=stored.gems,
        prices=stored.prices or {},
        held=stored.held,
        last_entry=stored.last_entry,
        daily_granted_on=stored.daily_granted_on,
        erased=stored.erased,
        lots={lot.id: lot for lot in stored.next_lots + stored.other_lots},
        loaded_up_to=stored.next_lots[-1].rank if len(stored.next_lots) == next_lots else None,
        holds={hold.id: hold for hold in stored.holds},
        receipts=stored.receipts or {},
    )


async def save(db: Connection, wallets: Iterable[Wallet]) -> None:
    changed = [_changes(w) for w in wallets if w.changes.entries or w.changes.holds or w.changes.receipts]
    if not changed:
        return
    await db.execute(
        """
        WITH changed AS (
            SELECT * FROM jsonb_to_recordset($1) AS (
                user_id uuid, daily bigint, free bigint, paid bigint, held bigint, last_entry bigint,
                daily_granted_on date, lots jsonb, holds jsonb, entries jsonb, receipts jsonb
            )
        ), posted AS (
            SELECT c.user_id AS owner, e.*
            FROM changed c, jsonb_populate_recordset(NULL::statement, c.entries) e
        ), save_wallets AS (
            UPDATE wallets w SET (daily, free, paid, held, last_entry, daily_granted_on)
                = (c.daily, c.free, c.paid, c.held, c.last_entry, c.daily_granted_on)
            FROM changed c WHERE w.user_id = c.user_id
        ), save_lots AS (
            INSERT INTO lots (user_id, id, grant_id, kind, expires_at, remaining, revoked)
            SELECT c.user_id, id, grant_id, kind, expires_at, remaining, revoked
            FROM changed c, jsonb_populate_recordset(NULL::lots, c.lots)
            ON CONFLICT (user_id, id) DO UPDATE SET (remaining, revoked)
                = (excluded.remaining, excluded.revoked)
        ), save_holds AS (
            INSERT INTO holds (user_id, id, state, reason, quantity, price, by_operator, expires_at, lots,
                spent, written_off, refunded)
            SELECT c.user_id, id, state, reason, quantity, price, by_operator, expires_at, h.lots,
                spent, written_off, refunded
            FROM changed c, jsonb_populate_recordset(NULL::holds, c.holds) h
            ON CONFLICT (user_id, id) DO UPDATE SET (state, lots, spent, written_off, refunded)
                = (excluded.state, excluded.lots, excluded.spent, excluded.written_off, excluded.refunded)
        ), save_entries AS (
            INSERT INTO entries (user_id, number, at, type, reason, amount, change, balance_after, held_after,
                hold_id, grant_id, by_operator, lots)
            SELECT owner, number, at, type, reason, amount, change, balance_after, held_after,
                hold_id, grant_id, by_operator, lots
            FROM posted
        ), save_remarks AS (
            INSERT INTO remarks (user_id, number, reference, note)
            SELECT owner, number, reference, note FROM posted WHERE reference IS NOT NULL OR note IS NOT NULL
        )
        INSERT INTO receipts (user_id, key, contents, number)
        SELECT c.user_id, key, contents, number
        FROM changed c, jsonb_populate_recordset(NULL::receipts, c.receipts)
        """,
        changed,
    )


def _changes(wallet: Wallet) -> dict[str, Any]:
    receipts = ((key, wallet.receipts[key]) for key in wallet.changes.receipts)
    return {
        "user_id": wallet.user_id,
        "daily": wallet.gems["daily"],
        "free": wallet.gems["free"],
        "paid": wallet.gems["paid"],
        "held": wallet.held,
        "last_entry": wallet.last_entry,
        "daily_granted_on": wallet.daily_granted_on,
        "lots": [wallet.lots[lot_id] for lot_id in wallet.changes.lots],
        "holds": [wallet.holds[hold_id] for hold_id in wallet.changes.holds],
        "entries": wallet.changes.entries,
        "receipts": [{"key": key, "contents": r.contents, "number": r.entry.number} for key, r in receipts],
    }


async def wallets_due(db: Connection, limit: int) -> list[UUID]:
    """Return the wallets that have a lot or a hold whose time is up."""
    rows = await db.fetch(
        """
        (SELECT user_id FROM lots WHERE live AND expires_at <= (SELECT clock()) ORDER BY expires_at LIMIT $1)
        UNION
        (SELECT user_id FROM holds WHERE state = 'open' AND expires_at <= (SELECT clock()) LIMIT $1)
        """,
        limit,
    )
    return [row["user_id"] for row in rows]


async def grant_for_keys(db: Connection, user_id: UUID, keys: list[str]) -> UUID | None:
    grant_id: UUID | None = await db.fetchval(
        """
        SELECT grant_id FROM receipts JOIN entries USING (user_id, number)
        WHERE user_id = $1 AND key = ANY ($2)
        """,
        user_id,
        keys,
    )
    return grant_id


async def grant_references(db: Connection, user_id: UUID) -> list[str]:
    query = "SELECT reference FROM statement WHERE user_id = $1 AND type = 'grant' AND reference IS NOT NULL"
    return [row["reference"] for row in await db.fetch(query, user_id)]


async def erase_receipts(db: Connection, user_id: UUID, keep: list[str]) -> None:
    """Delete a user's receipts. Those in `keep` only lose their contents, and stay for good."""
    await db.execute(
        """
        WITH kept AS (
            UPDATE receipts SET contents = NULL WHERE user_id = $1 AND contents IS NOT NULL AND key = ANY ($2)
        )
        DELETE FROM receipts WHERE user_id = $1 AND contents IS NOT NULL AND key <> ALL ($2)
        """,
        user_id,
        keep,
    )
