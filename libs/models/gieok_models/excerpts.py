"""These functions cut text to fit a budget of tokens."""

import html
import re
import sys
from collections.abc import Iterable, Iterator, Sequence

from gieok_models.tokens import estimate_tokens

SENTENCE_END = re.compile(
    r"(?<![.!?…])(?<!\b[DM]r)(?<!\bM[rs]s)(?<!\b(?:Ms|St))[.!?…]++[\"'”’*)」』]*+(?=\s)|[。！？]++[」』]?|\n|\Z"
)
# Only the names of HTML count as tags, because people also write <sighs> or <Dune>.
ELEMENTS = (
    "a|b|i|u|s|p|br|hr|em|strong|small|big|sub|sup|mark|code|pre|span|font|center|div|section|blockquote|h[1-6]"
    "|img|ul|ol|li|table|thead|tbody|tr|td|th|details|summary|progress|meter|button|ruby|rt"
)
MARKUP = re.compile(
    rf"<(style|script)\b[^<>]*>[^<]*</\1>|</?(?:{ELEMENTS})(?:\s+open|\s[^<>=]*=[^<>]*|\s*/)?>"
    r"|<img=[^<>]*>|\{\{img::[^{}]*\}\}|!\[[^\[\]]*\]\([^()\s]*\)",
    re.IGNORECASE,
)


def one_line(text: str) -> str:
    return " ".join(text.split())


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Return the span without its blank edges. A blank span comes back empty."""
    start = end - len(text[start:end].lstrip())
    return start, start + len(text[start:end].rstrip())


def sentence_spans(text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[tuple[int, int]]:
    """Yield where each sentence begins and ends, between two offsets."""
    for found in SENTENCE_END.finditer(text, start, end):
        first, last = trimmed(text, start, start := found.end())
        if first < last:
            yield first, last


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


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


def clip_middle(text: str, tokens: int) -> str:
    """Return the text's beginning and end within `tokens`. A message often ends with what it asks."""
    if estimate_tokens(text) <= tokens:
        return text
    return clip(text, tokens // 2) + clip(text[::-1], tokens - tokens // 2)[-2::-1]


def split_off(text: str, tokens: int) -> tuple[str, str]:
    """Return a beginning that fits in `tokens`, and the rest. They part after a sentence if one ends near."""
    if estimate_tokens(text) <= tokens:
        return text, ""
    most = max(len(clip(text, tokens)) - 1, 1)
    ends = [end for _, end in sentence_spans(text, 0, most) if most // 2 < end < most]
    at = ends[-1] if ends else most
    return text[:at], text[at:]


def without_markup(text: str) -> str:
    """Return the text with blanks for its HTML tags and images, so that each word keeps its offset."""
    return MARKUP.sub(lambda found: " " * len(found[0]), text)


def excerpt(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Return these parts of a text in one line, with an ellipsis wherever words are left out."""
    text, parts, last = without_markup(text), [], 0
    for start, end in (*sorted(spans), (len(text), len(text))):
        parts += ["…" if text[last:start].strip() else "", text[start:end]]
        last = end
    return one_line(html.unescape(" ".join(parts)))


def fair_share(sizes: Sequence[int], total: int) -> int:
    """Return the highest cap on each of `sizes` that keeps their sum within `total`."""
    for index, size in enumerate(sorted(sizes)):
        if size > (share := total // (len(sizes) - index)):
            return share
        total -= size
    return max(sizes, default=0)
