"""Finds a speaker's name in a text, and not the ordinary words that are spelled like it."""

import re
from functools import lru_cache

EPITHET = re.compile(r"\s(?:the|of)\s|[,(\[|]|\s[-–—]\s", re.IGNORECASE)
NO_NAMES = frozenset({"the", "and", "my", "me", "you", "your"})
DETERMINER = "".join(rf"(?<!\b(?i:{word}) )" for word in ("a", "an", "the", "my", "your", "this"))
# These names are also everyday words. Such a name needs its capital.
ENGLISH_WORDS = frozenset(
    ["will", "may", "hope", "mark", "bill", "grant", "rob", "sue", "pat", "drew", "chase", "hunter", "rose", "grace", "faith", "joy", "dawn", "summer", "autumn", "rain", "sky", "star", "ash", "dark", "shadow", "storm", "snow", "angel", "red", "black", "white", "little", "old", "lady", "king", "queen", "doctor", "user"]
)
# At the start of a sentence a capital shows nothing, so it also needs what follows a name.
NOT_FIRST = r"(?<=[\w,] )"
AFTER_NAME = (
    r"(?=\s*(?:[,.!?]|$)|['’]s|\s(?:and|is|was|has|had|said|told|gave|went|got|likes|loves|\w\w+[^e\W]ed)\b)"
)
KOREAN_WORDS = frozenset(
    ["하늘", "바다", "사랑", "가을", "여름", "겨울", "이슬", "구름", "나비", "우주", "노을", "새벽", "마음", "소리", "나라", "하루", "장미", "미소", "지혜", "우리"]
)
PARTICLE = r"(?:이|씨|님)?(?:[가는은의를을도랑와과야아]|한테|에게)?"
PERSONAL_PARTICLE = r"(?:이[가는를도랑]|[씨님][가-힣]?|[야아]|이?한테|이?에게)"


@lru_cache(1024)
def name_pattern(name: str) -> re.Pattern[str]:
    """Matches the whole name, or any word of it that comes before an epithet such as "the Dragon Slayer"."""
    words = re.findall(r"\w{2,}", EPITHET.split(name, 1)[0])[:8]
    if len(words) > 2 and not words[0].isascii():  # A long Korean name is a description, with the name last.
        words = words[-1:]
    forms = [_word_pattern(word) for word in words if word.lower() not in NO_NAMES]
    if not forms:
        return re.compile("(?!)")
    one = f"(?:{'|'.join(forms)})"
    whole = rf"{re.escape(name)}(?:['’]s|{PARTICLE})|" if " " in name.strip() else ""
    return re.compile(rf"\b(?:{whole}{DETERMINER}{one}(?: {one})*)\b")


def _word_pattern(word: str) -> str:
    if re.fullmatch(r"[가-힣]+", word):
        given = word[1:] if len(word) == 3 else word
        endings = PERSONAL_PARTICLE if given in KOREAN_WORDS else PARTICLE
        return f"{given}{endings}" if given == word else f"{word}{PARTICLE}|{given}{endings}"
    if word.lower() in ENGLISH_WORDS:
        return rf"(?:{NOT_FIRST}{word.capitalize()}|{word.capitalize()}{AFTER_NAME})(?:['’]s)?"
    return rf"(?:{word}|{word.capitalize()})(?:['’]s)?"
