"""Reads and writes the versions of the rules."""

from gieok_gateway.catalog.rules.schemas import Rules, RulesDraft
from gieok_runtime.database import Connection


async def newest(db: Connection, limit: int, before: int | None = None) -> list[Rules]:
    query = "SELECT * FROM rules WHERE $2::int IS NULL OR version < $2 ORDER BY version DESC LIMIT $1"
    return [Rules(**row) for row in await db.fetch(query, limit, before)]


async def add(db: Connection, version: int, draft: RulesDraft) -> Rules | None:
    """Returns None if that version exists already."""
    row = await db.fetchrow(
        "INSERT INTO rules (version, safety, style) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING *",
        version,
        draft.safety,
        draft.style,
    )
    return Rules(**row) if row else None
