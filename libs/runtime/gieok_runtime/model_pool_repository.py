"""Stores what calls have shown about each model."""

from collections.abc import Mapping
from typing import Any

from gieok_runtime.database import Connection


async def merge(db: Connection, changes: Mapping[str, Mapping[str, Any]]) -> None:
    """Save the changed fields of each state, and keep what other replicas wrote to the others."""
    await db.execute(
        """
        INSERT INTO model_states SELECT * FROM jsonb_each($1) ORDER BY 1
        ON CONFLICT (key) DO UPDATE SET state = model_states.state || excluded.state
        """,
        changes,
    )


async def states(db: Connection) -> dict[str, dict[str, Any]]:
    return {row["key"]: row["state"] for row in await db.fetch("SELECT key, state FROM model_states")}
