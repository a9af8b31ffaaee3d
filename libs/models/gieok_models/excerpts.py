"""These functions cut text to fit a budget of tokens."""

import re
from collections.abc import Sequence

from gieok_models.tokens import estimate_tokens

SENTENCE = re.compile(r"\S.*?(?:[.!?。…]+[\"'”’*)]*(?=\s|$)|$)", re.MULTILINE)


def one_line(text: str) -> str:
    return " ".join(text.split())


def sentences(text: str) -> list[str]:
    return SENTENCE.findall(text)


def bigrams(text: str) -> set[str]:
    """Return the text's pairs of letters, which match Korean words whatever their particles."""
    words = re.findall(r"\w+", text.lower())
    return {word[start : start + 2] for word in words for start in range(len(word) - 1)}


def clip(text: str, tokens: int) -> str:
    """Return as much of the text's beginning as fits in `tokens`."""
    if estimate_tokens(text) <= tokens:
        return text
    while text and (size := estimate_tokens(text) + 1) > tokens:
        text = text[: len(text) * max(tokens, 0) // size]
    return text.rstrip() + "…"


def excerpt(text: str, about: str, tokens: int) -> str:
    """Return the part of the text that begins with the sentence most like `about`."""
    if estimate_tokens(text) <= tokens:
        return text
    wanted = bigrams(about)
    best = max(SENTENCE.finditer(text), key=lambda sentence: len(bigrams(sentence[0]) & wanted))
    return clip(("…" if best.start() else "") + text[best.start() :], tokens)


def fair_share(sizes: Sequence[int], total: int) -> int:
    """Return the highest cap on each of `sizes` that keeps their sum within `total`."""
    for index, size in enumerate(sorted(sizes)):
        if size > (share := total // (len(sizes) - index)):
            return share
        total -= size
    return max(sizes, default=0)
