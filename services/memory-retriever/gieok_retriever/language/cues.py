"""Finds the traits of a message, and the traits that a query's answer would have."""

import re
from collections.abc import Sequence
from enum import IntFlag

from gieok_retriever.language.terms import Term


class Trait(IntFlag):
    """The values are stored, so they never change."""

    HAS_QUESTION = 1
    """It has a question anywhere, so the next message is likely an answer."""
    ENDS_WITH_QUESTION = 2
    MENTIONS_TIME = 8
    MENTIONS_NAME = 16


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


SHOWN_BY = {
    Trait.HAS_QUESTION: any_of(r"\?"),
    Trait.ENDS_WITH_QUESTION: any_of(r"\?\W{0,8}$"),
    Trait.MENTIONS_TIME: any_of(
        r"\b(yester|to|mon|tues|wednes|thurs|fri|satur|sun)day\b|\b(ago|tomorrow|tonight|recently|since)\b",
        r"\b(week|weekend|month|year)s?\b|\blast (night|spring|summer|fall|autumn|winter)\b|\b(19|20)\d\d\b",
        r"어제|오늘|내일|모레|주말|요일|작년|내년|(지난|이번|다음) ?[주달]|\d ?[년월일시]",
    ),
    # A capital in mid-sentence marks a name, unless it addresses the listener.
    Trait.MENTIONS_NAME: re.compile(
        r"\b(?!(?i:hey|hi|hello|thanks|you|wow|bye|yeah|oh)\b)\w+ [\"“]?[A-Z]\w\w"
    ),
}
WANTED_BY = {
    Trait.MENTIONS_TIME: any_of(
        r"\bwhen (did|was|were|is|are|will|does|do|has|have)\b|\bhow long\b",
        r"\b(what|which) (year|month|day|date|time)\b|언제|며칠|몇 ?[월년시]|무슨 요일",
    ),
    Trait.MENTIONS_NAME: any_of(r"\b(which|where|who|names?|called)\b|어디|누구|누가|이름|어느"),
}

ASKS_OPENLY = any_of(
    r"\b(what|who|where|which|when|how (many|much|long|often|old))\b",
    r"뭐|뭘|무슨|누구|누가|어디|언제|얼마|몇",
)
ASKS_ADVICE = any_of(
    r"\b(recommend(ations?)?|suggest(ions?)?|should (i|we)|i should|advi[cs]e|ideas|tips|help me|how (can|do) i)\b",
    r"\b(what|which)(['’]s| is| are| would be) (some|the best|a good)\b",
    r"추천|좋을까|어떨까|조언",
)
ASKS_LATEST = any_of(
    r"(?<!^)(?<!just )(?<!for )\bnow\b(?! and\b)|\b(nowadays|currently|current \w+|these days|lately|latest)\b",
    r"\b(i|you|we|he|she|they|it|am|is|are) still\b(?![.,!])",
    r"\b(요즘|요새|지금|현재|최근|오늘|이제|아직)",
)
REMEMBER = any_of(
    r"\b((do|did) you |you )?(still )?(remember|recall)\b( when\b)?|기억 ?(나|해|하지|하니)요?\b"
)
PRONOUN = any_of(r"(?<!\bis )\bit\b(?!['’]s| is)|\b(he|him|she|they|them)\b")
POINTER = any_of(
    r"\b(that|those|this) (one|place|thing|time|day|guy|girl|person)s?\b",
    r"\b(that|those|there|then)( again)? ?([?.!,]|$)|\b(was|is|were) (that|those)\b|\bthat (was|is)\b",
    r"\b(그\b|[그이저](거|건|게|걸|것|곳|분|때|날|런)|그중|거기|거긴|걔|쟤)",
)


def points_back(text: str, terms: Sequence[Term]) -> bool:
    """True if the text refers to something that was said before it. A pronoun after a subject means that."""
    first_subject = min((term.start for term in terms if term.topical), default=len(text))
    return bool(POINTER.search(text) or PRONOUN.search(text, 0, first_subject))


def traits_of(text: str, terms: Sequence[Term]) -> int:
    """Returns the traits of a normalized text, as bits."""
    shown = sum(trait for trait, pattern in SHOWN_BY.items() if pattern.search(text.rstrip()))
    return shown | (Trait.MENTIONS_NAME.value if any(term.proper for term in terms) else 0)


def wanted_by(query: str) -> Trait:
    """Returns the trait that an answer to the query would have: a time, a name or neither."""
    return Trait(next((trait for trait, pattern in WANTED_BY.items() if pattern.search(query)), 0))
