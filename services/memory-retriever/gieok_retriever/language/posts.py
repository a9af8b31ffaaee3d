"""Reads a role-player's post as sentences of speech, narration and out-of-character asides."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from gieok_models.excerpts import one_line, sentences, without_markup
from gieok_retriever.language.passages import passages_in


class Voice(Enum):
    SPOKEN = auto()
    """It is said, to the character or out of character."""
    NARRATED = auto()
    """It is an action or a thought."""
    UNMARKED = auto()
    """Only its grammar can tell which of those it is."""


class Sentence(NamedTuple):
    text: str
    voice: Voice
    run: int
    """The sentences between one pair of marks have the same number here."""


# An asterisk that is never closed runs to the end of its line.
MARKED = re.compile(
    r"(?P<action>(?<![\w*])\*{1,3}+(?!\s)[^*\n]++\**+|(?<!\w)_[^_\n]++_(?!\w))"
    r"|(?P<speech>\"[^\"\n]++\"|“[^“”]++”|「[^「」]++」)"
    r"|(?P<aside>\(\([^()]++\)\)|[(\[]\s*(?:ooc|오오씨)\b[^()\[\]]*+[)\]]|^ooc\b.*)"
    r"|(?P<brackets>\([^()\n]++\))",
    re.IGNORECASE | re.MULTILINE,
)
ASIDE_LABEL = re.compile(r"^(?:ooc|오오씨)\b\W*", re.IGNORECASE)
MARKS = ' *_"“”「」()[]'


def prose_of(text: str) -> str:
    """Returns a message without its panels and markup."""
    plain, parts, last = without_markup(text), [], 0
    for start, end, shape in passages_in(text):
        parts.append("\n" if shape else plain[last:end])
        last = max(start, end)
    return "".join(parts)


def sentences_of(post: str) -> list[Sentence]:
    runs = list(_runs(post))
    kinds = {kind for kind, _ in runs}
    # What has no marks is whatever the marks leave over: narration round quotes, or speech between actions.
    unmarked = Voice.SPOKEN if "action" in kinds and "speech" not in kinds else Voice.UNMARKED
    voices = {
        "action": Voice.NARRATED,
        "speech": Voice.SPOKEN,
        "aside": Voice.SPOKEN,
        "brackets": Voice.UNMARKED,
        None: Voice.NARRATED if "speech" in kinds and "action" not in kinds else unmarked,
    }
    return [
        Sentence(one_line(sentence), voices[kind], run)
        for run, (kind, text) in enumerate(runs)
        for sentence in sentences(ASIDE_LABEL.sub("", text.strip(MARKS)) if kind else text)
        if any(map(str.isalnum, sentence))
    ]


def _runs(post: str) -> Iterator[tuple[str | None, str]]:
    last = 0
    for found in MARKED.finditer(post):
        if not _is_inside_a_sentence(found):
            yield None, post[last : found.start()]
            yield found.lastgroup, found[0]
            last = found.end()
    yield None, post[last:]


def _is_inside_a_sentence(found: re.Match[str]) -> bool:
    """True for a stressed word, a title in quotes or a few words in brackets."""
    inner, text = found[0].strip(MARKS), found.string
    if found["aside"] or inner.endswith((".", ",", "!", "?", "…", "~", "—")):
        return False
    before, after = text[max(found.start() - 4, 0) : found.start()].rstrip(" "), text[found.end() :][:2]
    follows_a_word = before[-1:].isalnum()
    if found["action"]:
        return follows_a_word and " " not in inner and bool(after.strip())
    return after[:1].isalnum() or after[1:].islower() or (follows_a_word and before[-1].isascii())
