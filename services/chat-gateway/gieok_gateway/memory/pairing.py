"""Decides which new lines of an edited text are rewordings of the lines that it has lost."""

from collections.abc import Sequence
from typing import NamedTuple

from gieok_contracts import words
from gieok_contracts.memory import NARRATIVE, Block
from gieok_contracts.words import Fingerprint
from gieok_gateway.memory.schemas import BlockDraft

MAX_COMPARISONS = 20_000
"""Past this many pairs the text was rewritten, not edited, and only pins and secrets are paired."""


class Placed[Line](NamedTuple):
    line: Line
    below: str | None
    """It stands below the unchanged line of the block with this key."""


class _Words(NamedTuple):
    all: Fingerprint
    subject: Fingerprint
    """This is the first of them."""


def pairs(
    gone: Sequence[Placed[Block]], added: Sequence[Placed[BlockDraft]], names: Fingerprint
) -> dict[int, Block]:
    """Maps the index of each new line that rewords a block to that block. The closest pairs go first."""
    if len(gone) * len(added) > MAX_COMPARISONS:
        gone = [each for each in gone if _is_marked(each.line) or each.line.kind == "scene"]
    before, after = ([_words(each.line.text, names) for each in lines] for lines in (gone, added))
    options = [
        (-words.similarity(old.all, new.all), block.below != draft.below, at, index)
        for at, (block, old) in enumerate(zip(gone, before, strict=True))
        for index, (draft, new) in enumerate(zip(added, after, strict=True))
        if block.line.kind == draft.line.kind
        and (
            block.line.text == draft.line.text
            or _rewords(block.line, old, new, in_place=block.below == draft.below)
        )
    ]
    found, taken = {}, set()
    for *_, at, index in sorted(options):
        if index not in found and at not in taken:
            found[index] = gone[at].line
            taken.add(at)
    return found


def _rewords(block: Block, old: _Words, new: _Words, *, in_place: bool) -> bool:
    """A shared word is not enough: "mom is a nurse too" does not reword "job is nurse"."""
    if block.kind == "scene" or words.similarity(old.all, new.all) > words.SAME:
        return True
    if _is_marked(block):
        return in_place or bool(old.all & new.all)
    return in_place and (block.kind in NARRATIVE or old.subject == new.subject)


def _is_marked(block: Block) -> bool:
    """The text does not show a pin or a secret, so a line that is not paired would lose it unseen."""
    return block.pinned or block.unknown_to is not None


def _words(text: str, names: Fingerprint) -> _Words:
    each = (words.fingerprint(word) - names for word in text.split())
    return _Words(words.fingerprint(text) - names, next(filter(None, each), frozenset()))
