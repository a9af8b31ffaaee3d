"""Finds the days that a query names, in English, in Korean or in digits."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

CASELESS = re.IGNORECASE | re.ASCII  # With ASCII, a date ends where its Korean particle begins.
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
VERBS = ("march", "may")
# What follows a date ends its clause or begins another. After "may" or "2000", anything else is no date.
ENDS = r"(?=\s*(?:[^\w\s]|\d|$)|\s(?:i|we|you|he|she|they|when|and|or|last|this|of|at|in|with|for|did|was)\b)"
FULL_MONTH = "|".join(
    rf"(?-i:{name.title()})\b|{name}\b{ENDS}" if name in VERBS else rf"{name}\b" for name in MONTHS
)
MONTH = rf"(?P<name>{FULL_MONTH}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b)\.?"
DAY, YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b", r"(?P<year>(?:19|20)\d\d)"
BEFORE_MONTH = r"in|during|(?<!the )last|this|early|mid|late|since|around|(?:beginning|start|middle|end|half|week|weekend) of"
# The more exact patterns come first, because what one matches is hidden from the next.
CALENDAR = [
    re.compile(pattern, CASELESS)
    for pattern in (
        rf"\b{YEAR}[-./] ?(?P<month>\d\d?)[-./] ?(?P<day>\d\d?)(?!\d)",
        rf"\b(?P<day>\d\d?)[-./](?P<either>\d\d?)[-./]{YEAR}\b",
        rf"(?:(?:{YEAR}년|(?<!재)(?P<last>작년)) ?)?(?<!\d)(?P<month>\d\d?)월(?![드세급])(?: ?(?P<day>\d\d?)일)?",
        rf"\b{DAY} (?:of )?{MONTH}(?:,? ?{YEAR}\b)?",
        rf"\b{MONTH} (?:the )?{DAY}(?! of (?:us|you|them)\b)(?:,? ?{YEAR}\b)?",
        rf"\b{MONTH},? (?:of )?{YEAR}\b",
        # A month needs a word before it, because alone it is as often a verb or a name.
        rf"\b(?:{BEFORE_MONTH})[ -](?P<name>{FULL_MONTH})(?!['’]s)",
        rf"\b(?:in|of|during) {YEAR}\b{ENDS}",
        rf"\b{YEAR}년(?! ?(?:[된묵간째]|동안|만에|넘|전(?![가-힣])|전[에의]))",
    )
]
COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "한": 1, "두": 2, "세": 3, "일": 1}
UNIT_DAYS = {
    "day": 1,
    "week": 7,
    "month": 30,
    "year": 365,
    "일": 1,
    "주": 7,
    "주일": 7,
    "달": 30,
    "개월": 30,
    "년": 365,
}
COUNT, UNIT = rf"\d{{1,3}}|{'|'.join(COUNTS)}", "|".join(UNIT_DAYS)
# A Korean word ends here, or goes on with a particle. "2년 전세" and "지난 주문" name no time.
KOREAN_END = r"(?=$|[^가-힣]|[에엔은는의도만쯤인이였랑]|부터|까지|보다|즈음)"
AGO = re.compile(rf"(?<![\w가-힣])({COUNT}) ?({UNIT})s? ?(?:ago\b|전{KOREAN_END})", CASELESS)
LAST = r"(?<!the )(?<!our )(?<!my )(?<!your )(?<!his )(?<!her )(?<!their )\blast"
RECENT = re.compile(
    r"(?P<two>day before yesterday|(?<![가-힣])(?:그저께|그제(?![야서])))"
    rf"|(?P<one>(?<!it was )(?<!it were )(?<!born )yesterday|{LAST} night\b|어제(?!처럼|같| 일)|어젯밤)"
    rf"|(?P<week>{LAST} week(?:end)?\b|(?<![가-힣])(?:지난|저번) ?주(?!인)말?{KOREAN_END})"
    rf"|(?P<month>{LAST} month\b|(?<![가-힣])(?:지난|저번) ?달{KOREAN_END})"
    rf"|(?P<year>{LAST} year\b|(?<!재)작년)",
    CASELESS,
)


@dataclass(frozen=True)
class Period:
    first: date
    last: date


def periods_in(query: str, today: date) -> tuple[list[Period], str]:
    """Returns the periods that a query names, and the query without their dates.

    A date says when a message was sent, so it is no keyword.
    """
    periods: list[Period] = []
    for pattern in CALENDAR:
        for found in pattern.finditer(query):
            periods += _on_calendar(found.groupdict(), today)
        query = pattern.sub(_blank, query)
    for count, unit in AGO.findall(query):
        days = UNIT_DAYS[unit.lower()]
        if (back := days * (COUNTS.get(count.lower()) or int(count))) < today.toordinal() - 365:
            periods.append(Period(today - timedelta(back + days // 2), today - timedelta(back - days // 2)))
    periods += [_recent(found.lastgroup, today) for found in RECENT.finditer(query)]
    return periods, AGO.sub(_blank, query)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _on_calendar(parts: dict[str, str | None], today: date) -> Iterator[Period]:
    year, month, day, either = (int(parts.get(name) or 0) for name in ("year", "month", "day", "either"))
    if name := parts.get("name"):
        month = [each[:3] for each in MONTHS].index(name[:3].casefold()) + 1
    if not (month or either):
        if year and not day:
            yield Period(date(year, 1, 1), date(year, 12, 31))
        return
    # 03/04/2026 is read both ways.
    for m, d in [(either, day), (day, either)] if either else [(month, day)]:
        y = year or today.year - (bool(parts.get("last")) or (m, d) > (today.month, today.day))
        with suppress(ValueError):
            yield Period(date(y, m, d or 1), date(y, m, d or monthrange(y, m)[1]))


def _recent(kind: str | None, today: date) -> Period:
    if kind == "year":
        return Period(date(today.year - 1, 1, 1), date(today.year - 1, 12, 31))
    if kind == "month":
        last = today - timedelta(today.day)
        return Period(last.replace(day=1), last)
    if kind == "week":
        monday = today - timedelta(today.weekday() + 7)
        return Period(monday, monday + timedelta(6))
    day = today - timedelta(2 if kind == "two" else 1)
    return Period(day, day)
