"""Cuts a message into passages, which are what is indexed, ranked and quoted."""

import re
import sys
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from gieok_models.excerpts import sentence_spans, trimmed, without_markup
from gieok_models.tokens import estimate_tokens
from gieok_retriever.language.panels import panels_in

PASSAGE_TOKENS = 100
WHOLE_TOKENS = 130
"""A text of up to this many tokens stays in one piece."""
WORDS = re.compile(r"\S.{0,59}(?!\S)|\S.{0,59}", re.DOTALL)


class Passage(NamedTuple):
    start: int
    end: int
    shape: int = 0
    """It is 0 for prose, and otherwise the shape of the panel that the passage is part of."""


def passages_in(text: str) -> list[Passage]:
    """Returns at least one passage. They are in order, and together hold every word of the text."""
    plain, passages, last = without_markup(text), [], 0
    for start, end, shape in (*panels_in(text), (len(text), len(text), 0)):
        passages += [Passage(*span) for span in _cut(plain, last, start)]
        passages += [Passage(*span, shape) for span in _cut(plain, start, end)]
        last = end
    return passages or [Passage(0, len(text))]


def _cut(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yields spans of about one size, which end where sentences do."""
    start, end = trimmed(text, start, end)
    if not any(map(str.isalnum, text[start:end])):
        return
    if _tokens(text[start:end]) <= WHOLE_TOKENS:
        yield start, end
        return
    pieces = [(span, _tokens(text[span[0] : span[1]])) for span in short_pieces(text, start, end)]
    left, size = sum(tokens for _, tokens in pieces), 0
    for (first, last), tokens in pieces:
        if size and size + tokens / 2 > left / ceil(left / PASSAGE_TOKENS):
            yield start, end
            start, left, size = first, left - size, 0
        end, size = last, size + tokens
    yield start, end


def short_pieces(text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[tuple[int, int]]:
    """Yields sentences, and a few words at a time of any sentence that is longer than a passage."""
    for first, last in sentence_spans(text, start, end):
        if _tokens(text[first:last]) <= WHOLE_TOKENS:
            yield first, last
        else:
            yield from (found.span() for found in WORDS.finditer(text, first, last))


def _tokens(text: str) -> int:
    return estimate_tokens(" ".join(text.split()))
