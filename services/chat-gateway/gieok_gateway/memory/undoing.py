"""Finds the earlier hand edits that a change makes needless. They are withdrawn, which purges their text."""

from gieok_contracts.blocks import resolve_key
from gieok_contracts.memory import Block, Change
from gieok_contracts.numbers import Numbers
from gieok_gateway.memory.changes import EDITABLE
from gieok_gateway.memory.state import TimelineMemory
from gieok_gateway.story.claims import Claim


def replaced(change: Change, block: Block) -> Numbers:
    """Any edit replaces the copies that earlier ones kept. A deletion takes the user's own texts too."""
    edits = (each for each in block.history if each.by_hand and each.text)
    return Numbers.of(each.batch for each in edits if change.retire or each.keeps_text)


def restores(memory: TimelineMemory, change: Change, block: Block) -> bool:
    """True if the change only undoes earlier ones, as unpinning does. Then none of them needs to stay."""
    # A window of quotations is not redone once it has been edited, and its edits are the record of that.
    if not change.keeps_text or any(memory.batches[each.batch].interim for each in block.history):
        return False
    before = resolve_key([each for each in block.history if not each.keeps_text])
    return before is not None and all(getattr(before, name) == getattr(change, name) for name in EDITABLE)


def orphans(memory: TimelineMemory, block: Block, live: Numbers) -> list[Claim]:
    """Returns the claims of the edits that have kept a block after all its messages went."""
    found = [each for each in memory.claims.get(block.key, ()) if not (each.deletes or each.origin & live)]
    return found if block.edit and any(each.number == block.edit.batch for each in found) else []
