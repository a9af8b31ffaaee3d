"""Reads every story back as the events that built its index."""

from typing import NamedTuple
from uuid import UUID

from gieok_contracts.events import MemoryRevised
from gieok_contracts.memory import Revision
from gieok_contracts.numbers import Numbers
from gieok_gateway.story.columns import COLUMNS
from gieok_gateway.story.messages import Message
from gieok_runtime.database import Connection


class Place(NamedTuple):
    """This is a position in the order of all stories."""

    user_id: UUID
    story_id: UUID
    number: int


async def story_from(db: Connection, place: Place) -> Place | None:
    """Finds the first story at or after a place. A deleted one counts, so that its purge is sent again."""
    row = await db.fetchrow(
        """
        (SELECT user_id, id FROM stories WHERE (user_id, id) >= ($1, $2) ORDER BY 1, 2 LIMIT 1)
        UNION ALL
        (SELECT user_id, story_id FROM purges WHERE (user_id, story_id) >= ($1, $2) ORDER BY 1, 2 LIMIT 1)
        ORDER BY 1, 2 LIMIT 1
        """,
        place.user_id,
        place.story_id,
    )
    if row is None:
        return None
    return place if tuple(row) == place[:2] else Place(row[0], row[1], 0)


async def messages(db: Connection, story: Place, numbers: Numbers) -> list[Message]:
    """Reads a story's messages. A fork's copy has the number of its original, and is given once."""
    rows = await db.fetch(
        f"""
        SELECT DISTINCT ON (number) {COLUMNS} FROM messages
        WHERE user_id = $1 AND story_id = $2 AND number = ANY ($3)
        """,
        story.user_id,
        story.story_id,
        list(numbers),
    )
    return sorted((Message(*row) for row in rows), key=lambda message: message.position)


async def batches(db: Connection, story: Place, numbers: Numbers) -> list[MemoryRevised]:
    rows = await db.fetch(
        """
        SELECT user_id, story_id, number AS batch, edition, tags, affinity_change,
            messages + int4multirange(int4range(number, number + 1)) AS sources,
            ARRAY(SELECT body FROM revisions WHERE (user_id, story_id, batch) = ($1, $2, number)) AS revisions
        FROM batches WHERE user_id = $1 AND story_id = $2 AND number = ANY ($3) AND edition IS NOT NULL
        """,
        story.user_id,
        story.story_id,
        list(numbers),
    )
    return [
        MemoryRevised.model_validate(
            {**row, "revisions": map(Revision.model_validate_json, row["revisions"])}
        )
        for row in rows
    ]
