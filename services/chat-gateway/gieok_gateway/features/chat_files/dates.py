"""Reads and writes the date formats of chat files."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
LATEST_SECONDS = 10**11
"""A larger number counts milliseconds."""
NUMBER = re.compile(r"\d+(\.\d+)?")
STAMPED = re.compile(r"(\d{4})-(\d+)-(\d+) ?@(\d+)h ?(\d+)m ?(\d+)s(?: ?(\d+)ms)?")
SPELT = re.compile(r"([a-z]{3})[a-z]* (\d+), (\d{4}),? (\d+):(\d+) ?([ap])m", re.IGNORECASE)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def read_moment(value: Any, zone: tzinfo) -> datetime | None:
    """Returns None if the value is not a date. A date without an offset is in `zone`."""
    try:
        moment = _parse(" ".join(str(value).split()), zone)
        return moment.astimezone(UTC) if 1000 <= moment.year <= 9000 else None
    except ValueError, OverflowError:
        return None


def write_moment(moment: datetime) -> str:
    precision = "microseconds" if moment.microsecond % 1000 else "milliseconds"
    return moment.astimezone(UTC).isoformat(timespec=precision).replace("+00:00", "Z")


def _parse(text: str, zone: tzinfo) -> datetime:
    if NUMBER.fullmatch(text):
        number = float(text)
        return EPOCH + timedelta(milliseconds=number if number > LATEST_SECONDS else number * 1000)
    if stamped := STAMPED.fullmatch(text):
        year, month, day, hour, minute, second, milliseconds = map(int, stamped.groups("0"))
        return datetime(year, month, day, hour, minute, second, milliseconds * 1000, zone)
    if spelt := SPELT.fullmatch(text):
        day, year, hour, minute = map(int, spelt.group(2, 3, 4, 5))
        hour = hour % 12 + (12 if spelt[6].lower() == "p" else 0)
        return datetime(year, MONTHS.index(spelt[1].lower()) + 1, day, hour, minute, tzinfo=zone)
    moment = datetime.fromisoformat(text)
    return moment.replace(tzinfo=moment.tzinfo or zone)
