"""Finds the traits of a message, and the traits that a query's answer would have."""

import re
from collections.abc import Sequence
from enum import IntFlag

from gieok_retriever.language.terms import Term


class Trait(IntFlag):
    HAS_QUESTION = 1
    """It has a question anywhere, so the next message is likely an answer."""
    ENDS_WITH_QUESTION = 2
    FIRST_PERSON = 4
    MENTIONS_TIME = 8
    MENTIONS_NAME = 16


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


SHOWN_BY = {
    Trait.HAS_QUESTION: _any(r"\?"),
    Trait.ENDS_WITH_QUESTION: _any(r"\?\W{0,8}$"),
    Trait.FIRST_PERSON: _any(r"\b(i|me|my|we|our|나|난|나는|나도|내|내가|저는|저도|제|제가|우리)\b"),
    Trait.MENTIONS_TIME: _any(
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
    Trait.MENTIONS_TIME: _any(
        r"\bwhen (did|was|were|is|are|will|does|do|has|have)\b|\bhow long\b",
        r"\b(what|which) (year|month|day|date|time)\b|언제|며칠|몇 ?[월년시]|무슨 요일",
    ),
    Trait.MENTIONS_NAME: _any(r"\b(which|where|who|names?|called)\b|어디|누구|누가|이름|어느"),
}

ASKS = _any(r"\?|\b(what|who|where|which|remember|recall|remind)\b|뭐|뭘|무슨|누구|누가|어디|얼마|기억|더라")
ASKS_LATEST = _any(
    r"\b(now|nowadays|current(ly)?|these days|lately|latest|still)\b|요즘|요새|지금|현재|최근|오늘|이제|아직"
)
LOOKS_BACK = _any(
    r"\b(remember|recall|remind|forgot|back then|that time|last time|told you|told me|you said|i said)\b",
    r"\b(what|who|where|which|when|why|how \w+)\b.{0,30}\b(was|were|did)\b",
    r"기억|생각나|그때|그날|저번|지난번|예전|더라|잖아|[였었았했랬]+[지나]",
)
REMEMBER = _any(r"\b((do|did) you |you )?(still )?(remember|recall)\b( when\b)?|기억 ?(나|해|하지|하니)요?\b")
POINTS_BACK = _any(
    r"\b(it|he|him|she|they|them)\b|\b(that|those|this) (one|place|thing|time|day|guy|girl|person)s?\b",
    r"\b(that|those|there|then)( again)? ?([?.!,]|$)|\b(was|is|were) (that|those)\b|\bthat (was|is)\b",
    r"\b(그\b|[그이저](거|건|게|걸|것|곳|분|때|날|런|중)|거기|거긴|걔|쟤)",
)


def traits_of(text: str, terms: Sequence[Term]) -> int:
    """Returns the traits of a normalized text, as bits."""
    shown = sum(trait for trait, pattern in SHOWN_BY.items() if pattern.search(text.rstrip()))
    return shown | (Trait.MENTIONS_NAME.value if any(term.proper for term in terms) else 0)


def wanted_by(query: str) -> Trait:
    """Returns the trait that an answer to the query would have: a time, a name or neither."""
    return Trait(next((trait for trait, pattern in WANTED_BY.items() if pattern.search(query)), 0))
