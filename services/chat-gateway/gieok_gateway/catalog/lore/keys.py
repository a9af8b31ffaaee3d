"""Looks for the keys of a lore entry in a text. Keys are untrusted, so the work is bounded."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from math import prod
from time import thread_time

import regex

from gieok_gateway.catalog.characters.particles import ENDING

PATTERN = re.compile(r"/(.+)/([dgimsuvy]*)", re.DOTALL)
FLAGS = {"i": regex.IGNORECASE, "m": regex.MULTILINE, "s": regex.DOTALL}
PATTERN_SECONDS = 0.02
LETTER = re.compile(r"[^\W\u3040-\u30ff\u4e00-\u9fff]")
"""This matches a letter of the scripts that put spaces between words."""
HANGUL = re.compile("[가-힣]*")
GRAM = 3


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """It is in lower case, unless the key is `exact`."""
    exact: bool
    whole: bool


Key = Word | regex.Pattern[str]


def unrolled_size(pattern: str) -> int:
    """Returns an upper bound on a pattern's compiled size. The engine writes out each repeat's minimum."""
    groups = prod(int(least or 1) + 1 for least in re.findall(r"\)(?:\+|\{(\d+))", pattern))
    return groups * (len(pattern) + sum(map(int, re.findall(r"(?<!\))\{(\d+)", pattern))))


def compiled(pattern: str, flags: str) -> regex.Pattern[str] | None:
    if re.search(r"\(\?[\w-]*x", pattern):  # JavaScript has no such flag, and its spaces could hide a repeat.
        return None
    try:
        return regex.compile(pattern, sum(FLAGS.get(each, 0) for each in set(flags)), cache_pattern=False)
    except regex.error, ValueError, LookupError, OverflowError, RecursionError:
        return None


@dataclass
class TimeBudget:
    """Counts down the processor time of one turn's searches. Once it is used up, no key matches."""

    left: float

    def run(self, search: Callable[[], object]) -> bool:
        if self.left <= 0:
            return False
        began = thread_time()
        try:
            return bool(search())
        except TimeoutError, MemoryError:
            return False
        finally:
            self.left -= thread_time() - began


@dataclass
class Scan:
    text: str
    for_words: TimeBudget
    for_patterns: TimeBudget

    def has(self, key: Key) -> bool:
        if not isinstance(key, Word):
            return self.for_patterns.run(partial(key.search, self.text, timeout=PATTERN_SECONDS))
        # Most keys of a large book fail here, which costs the same however long the text is.
        if not key.exact and key.text[:GRAM] not in self._grams:
            return False
        return self.for_words.run(partial(self._finds, key))

    def _finds(self, word: Word) -> bool:
        text = self.text if word.exact else self._lower
        start = text.find(word.text)
        while word.whole and start >= 0 and not _stands_alone(text, start, start + len(word.text)):
            start = text.find(word.text, start + 1)
        return start >= 0

    @cached_property
    def _lower(self) -> str:
        return self.text.lower()

    @cached_property
    def _grams(self) -> set[str]:
        longest = {self._lower[start : start + GRAM] for start in range(len(self._lower))}
        return longest | {gram[:size] for gram in longest for size in range(1, GRAM)}


def _stands_alone(text: str, start: int, end: int) -> bool:
    if start and LETTER.match(text, start - 1) and LETTER.match(text, start):
        return False
    if (attached := HANGUL.match(text, end, end + 16)) and attached[0]:
        return bool(ENDING.fullmatch(attached[0]))
    return not (LETTER.match(text, end - 1) and LETTER.match(text, end))
