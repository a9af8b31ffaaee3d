"""Finds whose words a query asks for. The user asks, so "I" is the user and "you" is the character."""

import re

# Asking someone to remember says nothing of who spoke.
REQUEST_PHRASE = re.compile(
    r"\byou (?:still |even )?(?:remember|recall|know|forget|remind|think)\b|\b(?:can|could) you\b"
    r"|\bi (?:forgot|forget|wonder|think|can.t remember|don.t remember)\b|(?<=told )you\b|(?<=tell )you\b",
    re.IGNORECASE,
)
FIRST_PERSON = re.compile(r"\b(?:i|my|mine|나|난|나는|나도|내|내가|저는|제|제가)\b", re.IGNORECASE)
SECOND_PERSON = re.compile(
    r"\b(?:you|your|yours|너|넌|너는|너도|너네|네가|니|니가|당신[이은의]?)\b", re.IGNORECASE
)


BOTH = re.compile(r" ?(and|or|&|,)? ?", re.IGNORECASE)
FUNCTION_WORDS = frozenset({"the", "of", "and", "my", "me", "you"})


def parse_speakers(query: str, user_name: str, character_name: str) -> tuple[float, str]:
    """Returns a score from 1 for the user to -1 for the character, and the query without their names.

    People seldom say their own names, so as a keyword a name would find what the other one said.
    """
    plain = REQUEST_PHRASE.sub(lambda found: " " * len(found[0]), query)
    first: dict[int, tuple[int, int]] = {}
    for side, pronoun, name in ((1, FIRST_PERSON, user_name), (-1, SECOND_PERSON, character_name)):
        named = _mentions(name)
        mentions = [
            *pronoun.finditer(plain),
            *(each for each in named.finditer(plain) if not _is_vocative(each)),
        ]
        if mentions:
            first[side] = min(each.span() for each in mentions)
        query = named.sub(_as_first_person, query)
    if len(first) < 2:
        return sum(first), query
    (_, end), (start, _) = sorted(first.values())
    # If both are mentioned, the first is more often the subject, unless the two are joined.
    return 0 if BOTH.fullmatch(plain, end, start) else min(first, key=first.__getitem__) / 2, query


def _mentions(name: str) -> re.Pattern[str]:
    """Matches any word of a name. A Korean name may lack its surname, and takes particles."""
    forms = []
    for word in re.findall(r"\w{2,}", name)[:8]:
        if re.fullmatch(r"[가-힣]+", word):
            given = f"{word[0]}?{word[1:]}" if len(word) == 3 else word
            forms.append(rf"{given}(?:이|씨|님)?(?:[가는은의를을도랑와과야아]|한테|에게)?")
        elif word.lower() not in FUNCTION_WORDS:
            forms.append(rf"(?:{word}|{word.capitalize()})(?:['’]s)?")  # The name Rose does not match "rose".
    one = f"(?:{'|'.join(forms)})"
    return re.compile(rf"\b{one}(?: {one})*\b" if forms else "(?!)")


def _is_vocative(mention: re.Match[str]) -> bool:
    before, after = mention.string[: mention.start()].rstrip(), mention.string[mention.end() :]
    last = before.endswith(",") and not after.strip(" .?!~")
    return last or after.startswith((",", "!")) or mention[0].endswith(("야", "아"))


def _as_first_person(mention: re.Match[str]) -> str:
    """Replaces a name with "I" or "my", because the encoder reads a sentence better with a subject."""
    if _is_vocative(mention) or not mention[0][0].isascii():
        return ""
    return "my" if mention[0][-2] in "'’" else "I"
