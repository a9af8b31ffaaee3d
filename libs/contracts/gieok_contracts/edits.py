"""Defines memory-writer's answer to a user's edits of memory."""

from gieok_contracts.base import Contract
from gieok_contracts.events import MemoryRevised


class EditResponse(Contract):
    """`POST /edits` takes a `MemoryEdited`, and answers with the batches that it stored."""

    batches: list[MemoryRevised]
