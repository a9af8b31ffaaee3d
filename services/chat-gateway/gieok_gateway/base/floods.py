"""Guards against input that is small to send and huge to read."""

import unicodedata

import regex

MARKS_IN_A_ROW = 200
ENDLESS_MARKS = regex.compile(rf"(?<!\p{{M}})\p{{M}}{{{MARKS_IN_A_ROW + 1}}}")


class EndlessMarks(ValueError):
    def __init__(self) -> None:
        super().__init__(f"must not have over {MARKS_IN_A_ROW} combining marks in a row")


def has_more_values(data: bytes, most: int) -> bool:
    """Counts the brackets and commas outside of strings, which bound the memory that parsing JSON takes."""
    if _marks(data) <= most:
        return False
    bare = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    # A value has at most two strings, so this bounds the list that the split makes.
    return bare.count(b'"') > 4 * most or _marks(b"".join(bare.split(b'"')[::2])) > most


def _marks(data: bytes) -> int:
    return sum(map(data.count, (b"{", b"[", b",")))


def composed(text: str) -> str:
    """Gives Unicode's composed form, which takes time with the square of a run of combining marks."""
    if unicodedata.is_normalized("NFC", text):
        return text
    if ENDLESS_MARKS.search(text):
        raise EndlessMarks
    return unicodedata.normalize("NFC", text)
