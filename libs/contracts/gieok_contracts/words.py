"""Compares what two texts say by the words that they share.

A *fingerprint* is the set of a text's content words, each as a 16-bit hash of its stem. It is enough to find
the text again in a few messages, and too little to read it back.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import SequenceMatcher
from itertools import zip_longest
from zlib import crc32

from gieok_contracts.numbers import NOTHING, Numbers

type Fingerprint = frozenset[int]

MASK = "[…]"
"""It stands for words that the user has corrected or deleted."""
SAME = 0.5
"""Two texts that are more similar than this say the same thing."""
RESPELLED = 0.75
"""Two words whose letters are at least this similar are one word, and one of them has a typo."""

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
WORD = re.compile(r"[가-힣]+|[぀-ヿ一-鿿]|[^\W_가-힣぀-ヿ一-鿿]+")
ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|e|s)$")
MASKS = re.compile(rf"{re.escape(MASK)}(\s+{re.escape(MASK)})+")
NEGATION = re.compile(r"\b(?:not|no|never|cannot|안|못)\b|n['’]t\b|않|없|아니|못[하한해했]", re.IGNORECASE)
PARTICLES = frozenset("은는을를이가에의도과와랑으")
PLAIN_PARTICLES = frozenset("은는을를")
"""These seldom end a word of their own, as 이 does in 나이."""
FUNCTION_WORDS = """
    a about after again all also am an and any are as at be because been before but by can could d did do does
    for from had has have he her here hers him his how i if in into is it its just ll m me more my no not now
    of off on one only or our out over re s said says she should so some t than that the their them then there
    they this to told too up us user ve very was we were what when where which while who will with would you
    your character
    그 그것 그녀 그는 그가 그래 그런 그리고 나 나는 난 내 내가 너 너는 네 네가 저 저는 제 제가 우리
    이 이것 이를 것 것이 수 등 때 더 못 안 좀 두 둘 사람 사용자 캐릭터 있다 있고 있어 있는 있으
    있었 없다 하고 하기 하는 하며 하자 한 한다 했고 했다
    했으 해 된다 됐다 되었 이다 이며 대해 위해 함께 말했
"""


def _stem(word: str, particles: Collection[str] = PARTICLES) -> str:
    word = word.casefold()
    if "가" <= word[0] <= "힣":
        # A Korean word's first two syllables are the same whatever follows, unless the second is a particle.
        return word[0] if word[1:2] in particles else word[:2]
    return ENDING.sub("", word)[:5] if word.isalpha() else word


def _hash(word: str) -> int:
    return crc32(_stem(word).encode()) & 0xFFFF


_FUNCTION_WORDS = frozenset(FUNCTION_WORDS.split())
_KOREAN_FUNCTION_STEMS = frozenset(
    _stem(word, PLAIN_PARTICLES) for word in _FUNCTION_WORDS if not word.isascii()
)


def _has_content(word: str) -> bool:
    if word.isascii():
        return word.casefold() not in _FUNCTION_WORDS or word == "Will"  # With a capital it is a name.
    return _stem(word, PLAIN_PARTICLES) not in _KOREAN_FUNCTION_STEMS


def fingerprint(text: str) -> Fingerprint:
    return frozenset(_hash(word) for word in set(WORD.findall(text)) if _has_content(word))


def of_names(*names: str) -> Fingerprint:
    """Returns the words of these names. A Korean name is also used without its first syllable."""
    given = (name[1:] for name in names if re.fullmatch("[가-힣]{3}", name))
    return fingerprint(" ".join([*names, *given]))


def similarity(one: Fingerprint, other: Fingerprint) -> float:
    return len(one & other) / max(len(one | other), 1)


def states(text: Fingerprint, words: Fingerprint) -> bool:
    """True if the text has most of these words."""
    return 2 * len(text & words) > len(words)


def spells_out(text: Fingerprint, words: Fingerprint) -> bool:
    """True if the text has nearly all of these words."""
    return 4 * len(text & words) >= 3 * len(words) > 0


def stating(messages: Mapping[int, Fingerprint], words: Fingerprint) -> Numbers:
    """Returns the messages that have most of the words or, if there are none, those that come closest."""
    shared = {number: len(text & words) for number, text in messages.items()}
    enough = min(max(shared.values(), default=0), len(words) // 2 + 1)
    return Numbers.of(number for number in shared if shared[number] >= enough) if enough else NOTHING


def contributing(messages: Mapping[int, Fingerprint], words: Fingerprint) -> Numbers:
    """Returns the messages that state the words, and the first to give each word that those lack."""
    found = list(stating(messages, words))
    lacking = words - together(messages[number] for number in found)
    for number, text in messages.items():
        if text & lacking:
            found.append(number)
            lacking -= text
    return Numbers.of(found)


def negates(old: str, new: str) -> bool:
    """True if only one of the two texts denies something."""
    return bool(NEGATION.search(old)) != bool(NEGATION.search(new))


def replaced(old: str, new: str) -> Fingerprint:
    """Returns the words in whose place a new wording has others. A typo that was fixed does not count."""
    before, after = ([word for word in WORD.findall(text) if _has_content(word)] for text in (old, new))
    matcher = SequenceMatcher(None, list(map(_stem, before)), list(map(_stem, after)))
    lost = (
        word
        for tag, start, end, first, last in matcher.get_opcodes()
        if tag == "replace"
        for word, other in zip_longest(before[start:end], after[first:last][: end - start], fillvalue="")
        if SequenceMatcher(None, word, other).ratio() < RESPELLED
    )
    return frozenset(map(_hash, lost)) - fingerprint(new)


def together(fingerprints: Iterable[Fingerprint]) -> Fingerprint:
    return frozenset().union(*fingerprints)


def masked(text: str, words: Collection[int]) -> str:
    """Returns the text with a mask in place of these words."""
    hidden = WORD.sub(
        lambda word: MASK if _has_content(word[0]) and _hash(word[0]) in words else word[0], text
    )
    return MASKS.sub(MASK, hidden)
