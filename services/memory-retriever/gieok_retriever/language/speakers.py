"""Finds whose words a query asks for. The user asks, so "I" is the user and "you" is the character."""

import re
from typing import NamedTuple

from gieok_retriever.language.names import name_pattern

# Asking someone to remember says nothing of who spoke.
REQUEST_PHRASE = re.compile(
    r"\byou (?:still |even )?(?:remember|recall|know|forget|remind|think)\b|\b(?:can|could) you\b"
    r"|\bi (?:forgot|forget|wonder|think|can.t remember|don.t remember)\b|(?<=told )you\b|(?<=tell )you\b",
    re.IGNORECASE,
)
# After these nouns, "나", "난" and "내" are verbs.
AS_VERB = r"(?<!기억 )(?<!생각 )(?<!냄새 )(?<!소리 )(?<!짜증 )(?<!고장 )(?<!시간 )(?<!\b[화열힘겁] )"
FIRST_PERSON = re.compile(
    rf"\b(?:i|my|(?<!the )(?<!\ba )mine|{AS_VERB}[나난내]|나는|나도|내가|저는|제|제가)\b", re.IGNORECASE
)
SECOND_PERSON = re.compile(
    r"\b(?:you|your|yours|너|넌|너는|너도|너네|네가|니|니가|당신[이은의]?)\b", re.IGNORECASE
)
BOTH = re.compile(r" ?(and|or|&|,)? ?", re.IGNORECASE)


class Speakers(NamedTuple):
    side: float
    """It runs from 1 for the user to -1 for the character."""
    named: bool
    """It is true if the query speaks of either by name."""
    text: str
    """This is the query without their names. People seldom say their own, so a name would find the other's words."""


def parse_speakers(query: str, user_name: str, character_name: str) -> Speakers:
    plain = REQUEST_PHRASE.sub(lambda found: " " * len(found[0]), query)
    first: dict[int, tuple[int, int]] = {}
    named = False
    for side, pronoun, name in ((1, FIRST_PERSON, user_name), (-1, SECOND_PERSON, character_name)):
        pattern = name_pattern(name)
        names = [each for each in pattern.finditer(plain) if not _is_vocative(each)]
        if mentions := [*pronoun.finditer(plain), *names]:
            first[side] = min(each.span() for each in mentions)
        query, named = pattern.sub(_as_first_person, query), named or bool(names)
    if len(first) < 2:
        return Speakers(sum(first), named, query)
    (_, end), (start, _) = sorted(first.values())
    # If both are mentioned, the first is more often the subject, unless the two are joined.
    return Speakers(
        0 if BOTH.fullmatch(plain, end, start) else min(first, key=first.__getitem__) / 2, named, query
    )


def _is_vocative(mention: re.Match[str]) -> bool:
    before, after = mention.string[: mention.start()].rstrip(), mention.string[mention.end() :]
    last = before.endswith(",") and not after.strip(" .?!~")
    return last or after.startswith((",", "!")) or mention[0].endswith(("야", "아"))


def _as_first_person(mention: re.Match[str]) -> str:
    """Replaces a name with "I" or "my", because the encoder reads a sentence better with a subject."""
    if _is_vocative(mention) or not mention[0][0].isascii():
        return ""
    return "my" if mention[0][-2] in "'’" else "I"
