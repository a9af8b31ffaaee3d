"""Compares texts: whether two say the same, and how near they come when they do not."""

import re
from hashlib import blake2b

# What clients add and remove without changing a word.
FORMATTING = re.compile(r"[\s*_`\"'\u2018\u2019\u201c\u201d]+")
PARAGRAPH_BREAK = re.compile(r"\n\s*")
COMPARED_CHARACTERS = 400


def key(text: str) -> str:
    return FORMATTING.sub("", text) or text.strip()


def digest(text: str) -> str:
    return blake2b(key(text).encode(), digest_size=8).hexdigest()


def paragraphs(text: str) -> set[str]:
    return {key(each) for each in PARAGRAPH_BREAK.split(text.strip())}


def letter_pairs(text: str) -> frozenset[str]:
    text = key(text[:COMPARED_CHARACTERS])
    return frozenset(text[at : at + 2] for at in range(max(1, len(text) - 1)))


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """Scores how many letter pairs two texts share, from 0 to 1."""
    return 2 * len(one & other) / (len(one) + len(other))


def is_small_edit(old: str, new: str) -> bool:
    """True if one change, to less than half of it, turns the old text into the new."""
    old, new = key(old), key(new)
    kept = _shared_start(old, new) + _shared_start(old[::-1], new[::-1])
    return 2 * kept > max(len(old), len(new))


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
