"""These functions make text from a server or a file safe to print, by removing control characters."""

import re

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def strip_controls(text: str) -> str:
    return CONTROLS.sub("", text)


def one_line(text: str) -> str:
    return " ".join(strip_controls(text).split())
