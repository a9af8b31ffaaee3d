"""A user's edits of memory, which the gateway asks memory-writer to make."""

from gieok_contracts.base import Contract
from gieok_contracts.events import MemoryRevised


class Edited(Contract):
    """`POST /edits` takes a `MemoryEdited`, and answers with this."""

    batches: list[MemoryRevised]
