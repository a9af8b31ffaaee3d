"""Finds a speaker's name in a text, and not the ordinary words that are spelled like it."""

import re
from functools import lru_cache

EPITHET = re.compile(r"\s(?:the|of)\s|[,(\[|]|\s[-–—]\s", re.IGNORECASE)
NO_NAME = re.compile("the|and|my|me|your?|mrs?|ms|dr|sir|lord|captain|professor|prince(?:ss)?", re.IGNORECASE)
CAPITALIZED = r"[A-Z][a-z]+"
DETERMINER = "".join(rf"(?<!\b(?i:{word}) )" for word in ("a", "an", "the", "my", "your", "this"))
# These names are also everyday words. Such a name needs its capital.
ENGLISH_WORDS = re.compile(
    "will|may|hope|mark|bill|grant|rob|sue|pat|drew|chase|hunter|rose|grace|faith|joy|dawn|summer|autumn|rain"
    "|sky|star|ash|dark|shadow|storm|snow|angel|red|black|white|little|old|lady|king|queen|doctor|user",
    re.IGNORECASE,
)
# At the start of a sentence a capital shows nothing, so it also needs what follows a name.
NOT_FIRST = r"(?<=[\w,] )"
AFTER_NAME = (
    r"(?=\s*(?:[,.!?]|$)|['’]s|\s(?:and|is|was|has|had|said|told|gave|went|got|likes|loves|\w\w+[^e\W]ed)\b)"
)
KOREAN_WORDS = re.compile(
    "하늘|바다|사랑|가을|여름|겨울|이슬|구름|나비|우주|노을|새벽|마음|소리|나라|하루|장미|미소|지혜|우리"
    "|유리|지원|은하|수정|진주|지수|정원|소원|현재|유지"
)
PARTICLE = r"(?:이|씨|님)?(?:[가는은의를을도랑와과야아]|한테|에게)?"
PERSONAL_PARTICLE = r"(?:이[가는를도랑]|[씨님][가-힣]?|[야아]|이?한테|이?에게)"


def mentions_of(name: str, text: str) -> list[re.Match[str]]:
    return [found for found in _pattern(name).finditer(text) if not _is_in_another_name(found)]


def _is_in_another_name(found: re.Match[str]) -> bool:
    """True for the Smith in "John Smith", or the Eve in "Christmas Eve"."""
    before = re.search(rf"\w ({CAPITALIZED}) $", found.string[max(found.start() - 30, 0) : found.start()])
    after = re.match(rf" {CAPITALIZED}", found.string[found.end() :])
    is_possessive = found[0].endswith(("'s", "’s"))
    return found[0][0].isascii() and bool(before or (after and not is_possessive))


@lru_cache(1024)
def _pattern(name: str) -> re.Pattern[str]:
    """Matches the whole name, or any word of it that comes before an epithet such as "the Dragon Slayer"."""
    words = re.findall(r"\w{2,}", EPITHET.split(name, 1)[0])[:8]
    if len(words) > 2 and not words[0].isascii():  # A long Korean name is a description, with the name last.
        words = words[-1:]
    forms = [_word_pattern(word) for word in words if not NO_NAME.fullmatch(word)]
    if not forms:
        return re.compile("(?!)")
    one = f"(?:{'|'.join(forms)})"
    whole = rf"{re.escape(name)}(?:['’]s|{PARTICLE})|" if " " in name.strip() else ""
    return re.compile(rf"\b(?:{whole}{DETERMINER}{one}(?: {one})*)\b")


def _word_pattern(word: str) -> str:
    if re.fullmatch(r"[가-힣]+", word):
        given = word[1:] if len(word) == 3 else word
        endings = PERSONAL_PARTICLE if KOREAN_WORDS.fullmatch(given) else PARTICLE
        return f"{given}{endings}" if given == word else f"{word}{PARTICLE}|{given}{endings}"
    if ENGLISH_WORDS.fullmatch(word):
        return rf"(?:{NOT_FIRST}{word.capitalize()}|{word.capitalize()}{AFTER_NAME})(?:['’]s)?"
    return rf"(?:{word}|{word.capitalize()})(?:['’]s)?"
