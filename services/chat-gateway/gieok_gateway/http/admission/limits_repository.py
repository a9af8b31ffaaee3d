"""Reads and writes what the limits count."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from gieok_runtime.database import Connection
from gieok_runtime.repository import delete_expired

# A part of the query that finds the `caller`, with the fields of a `LimitRequest` from $2 on.
# It gives no row if the user is over their rate, and otherwise whether they got a slot.
ADMISSION = """
    INSERT INTO allowances SELECT id, now() + $2::interval FROM caller WHERE $2 IS NOT NULL
    ON CONFLICT (user_id) DO UPDATE SET paid_until = greatest(allowances.paid_until, now()) + $2
    WHERE allowances.paid_until + $2 <= clock_timestamp() + interval '1 minute'
    RETURNING CASE WHEN $3::uuid IS NULL THEN true ELSE take_place(user_id, $3, $4, $5, $6) END AS got_slot
"""


async def renew_slots(db: Connection, slots: Collection[tuple[UUID, UUID]], lease: timedelta) -> None:
    await db.execute(
        """
        UPDATE places SET lease_until = now() + $3
        WHERE (user_id, id) IN (SELECT * FROM unnest($1::uuid[], $2::uuid[]))
        """,
        *zip(*slots, strict=True),
        lease,
    )


async def release_slot(db: Connection, user_id: UUID, slot_id: UUID) -> None:
    await db.execute("DELETE FROM places WHERE user_id = $1 AND id = $2", user_id, slot_id)


async def forget_expired(db: Connection) -> None:
    await delete_expired(db, "allowances", "paid_until")
    await delete_expired(db, "places", "lease_until")
