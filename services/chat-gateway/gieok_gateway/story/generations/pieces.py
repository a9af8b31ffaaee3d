"""Works out what a reader of a reply has yet to be told."""

from typing import NamedTuple


class Piece(NamedTuple):
    text: str
    offset: int
    """The reader goes on from here."""
    restarts: bool = False
    """True if the reader must first drop all that they have."""


def piece_after(offset: int, text: str, start: int) -> Piece:
    """`text` begins at the offset `start`. An earlier offset is in text that was taken back."""
    return Piece(text[max(offset - start, 0) :], max(offset, start + len(text)), restarts=0 < offset < start)
