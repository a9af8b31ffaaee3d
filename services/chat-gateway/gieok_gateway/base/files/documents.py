"""Reads the JSON in a user's file into values that are safe to walk and to store."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from gieok_gateway.base.api import TooLarge
from gieok_gateway.base.files.report import Report
from gieok_gateway.base.floods import EndlessMarks, composed, has_more_values
from gieok_runtime.problems import Invalid

Json = dict[str, Any]

MAX_DEPTH = 64
MAX_MARKS = 4_000_000
"""This many brackets and commas bound the memory that parsing takes."""
GAP = re.compile(r"[\s\ufeff]*")
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# A hook in Python lets the event loop's thread run while a large value is parsed.
DECODER = json.JSONDecoder(object_hook=lambda value: value)


def read_values(data: bytes, report: Report) -> Iterator[tuple[int, Any]]:
    """Yields each JSON value with its first line's number, so JSON and JSON Lines are read alike."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Invalid(f"Line {line} is not UTF-8 text. If this is a JSON file, save it as UTF-8.") from error
    if has_more_values(text.encode(), MAX_MARKS):
        raise TooLarge(f"A file may have {MAX_MARKS:,} brackets and commas, and this one has more.")
    line, start, end = 1, 0, 0
    while (gap := GAP.match(text, end)) and gap.end() < len(text):
        line, start, first = line + text.count("\n", start, gap.end()), gap.end(), not end
        try:
            value, end = DECODER.raw_decode(text, start)
            value = _clean(value, MAX_DEPTH, report)
        except json.JSONDecodeError as error:
            # A line of JSON Lines that breaks off is noticed only on the next.
            line = error.lineno if first and not text.startswith("\n{", error.pos - 1) else line
            raise Invalid(f"Line {line} is not valid JSON: {error.msg.removesuffix(' at')}.") from error
        except RecursionError as error:
            raise Invalid(f"Line {line}: JSON may be nested {MAX_DEPTH} levels deep.") from error
        except EndlessMarks as error:
            raise Invalid(f"Line {line}: a text {error}.") from error
        except ValueError as error:
            raise Invalid(f"Line {line} has a number that is out of range.") from error
        yield line, value
    if not end:
        raise Invalid("The file is empty.")


def write(value: Any, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent, separators=None if indent else (",", ":"))


def _clean(value: Any, room: int, report: Report) -> Any:
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            report.note("NUL characters and halves of broken emoji were replaced with \ufffd")
            value = UNSTORABLE.sub("\ufffd", value)
        return composed(value)
    if isinstance(value, dict | list) and not room:
        raise RecursionError
    if isinstance(value, dict):
        return {_clean(key, room, report): _clean(each, room - 1, report) for key, each in value.items()}
    if isinstance(value, list):
        return [_clean(each, room - 1, report) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(value)
    return value


def mapping(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def text_of(value: Any, where: str) -> str:
    if isinstance(value, dict | list | bool):
        raise Invalid(f"{where} must be text.")
    return "" if value is None else str(value)


def list_of(value: Any, where: str) -> list[Any]:
    if value and not isinstance(value, list):
        raise Invalid(f"{where} must be a list.")
    return value or []


def number_of(value: Any, where: str) -> float | None:
    """Reads a number, also from a string, as real files hold them."""
    if value is None or value == "":
        return None
    try:
        if math.isfinite(number := float(value)):
            return number
    except TypeError, ValueError, OverflowError:
        pass
    raise Invalid(f"{where} must be a number.")


def word_of(value: Any) -> str:
    """Returns the same word for 1, 1.0 and "1", and for true and "True"."""
    return "" if value is None else str(value).strip().lower().removesuffix(".0")


def is_set(value: Any) -> bool:
    return bool(value) and word_of(value) not in ("false", "0")


def flag_of(value: Any, where: str, *, default: bool = False) -> bool:
    if value is None or value == "":
        return default
    if (word := word_of(value)) in ("true", "1", "false", "0"):
        return word in ("true", "1")
    raise Invalid(f"{where} must be true or false.")
