"""Decides which words of a block a change strikes, so that no model reads them again."""

from collections.abc import Collection
from typing import NamedTuple

from gieok_contracts import words
from gieok_contracts.memory import ROLLUPS, Block, Change
from gieok_contracts.words import Fingerprint


class Strike(NamedTuple):
    struck: Fingerprint = frozenset()
    telling: Fingerprint = frozenset()
    """The messages that state these words are the ones to mute."""


def strike(change: Change, block: Block, about: Fingerprint, neighbours: Collection[Fingerprint]) -> Strike:
    """`about` has the model's words for the block, and `neighbours` those of its window's other blocks."""
    if block.kind in ("speech", "scene", *ROLLUPS):
        return Strike()
    removed = _removed(change, block, about)
    if unshared := removed - words.together(neighbours):
        return Strike(unshared, unshared)
    # Deleting one of two blocks that say the same takes nothing back.
    return Strike() if change.retire and about in neighbours else Strike(removed, about)


def _removed(change: Change, block: Block, about: Fingerprint) -> Fingerprint:
    """A correction that cannot be traced to single words takes out all of them, as a deletion does."""
    if change.text is None or (change.unknown_to == "character" and block.unknown_to != "character"):
        return about
    taken_out = about - words.fingerprint(change.text)
    if block.kind == "detail":
        return frozenset() if change.keeps_text else taken_out
    if words.negates(block.text, change.text):
        return about
    old, new = (words.WORD.findall(text.casefold()) for text in (block.text, change.text))
    only_adds = new[: len(old)] == old
    return frozenset() if only_adds else taken_out or about
