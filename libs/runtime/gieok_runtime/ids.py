"""Makes the ids of new rows."""

from uuid import UUID, uuid7

NOBODY = UUID(int=0)
"""This id owns the rows that belong to no user."""


def new_id() -> UUID:
    """Return a time-ordered id, without asking the database."""
    return uuid7()
