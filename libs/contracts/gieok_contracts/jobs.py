"""Defines memory-writer's report of the work that it has left."""

from gieok_contracts.base import Contract


class Backlog(Contract):
    """`GET /backlog` counts the windows that wait."""

    live: int
    bulk: int
    provisional: int
    """These have quotations for a summary, and wait for a model to redo them."""
