"""Validates the name of a time zone."""

from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator

_zones = cache(available_timezones)


def known_zone(name: str) -> str:
    if name not in _zones():
        raise ValueError("must be an IANA time zone, such as Asia/Seoul")
    return name


TimeZone = Annotated[str, AfterValidator(known_zone)]
