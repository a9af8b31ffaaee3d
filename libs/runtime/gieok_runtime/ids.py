from uuid import UUID, uuid7

NOBODY = UUID(int=0)
"""The owner of what belongs to no user."""


def new_id() -> UUID:
    """Time-ordered, and made here so that no database node has to be asked."""
    return uuid7()
