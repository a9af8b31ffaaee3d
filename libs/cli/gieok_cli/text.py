"""Text from a server or a file, made safe to print: it can never be an escape sequence."""

import re

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    return CONTROLS.sub("", text)


def one_line(text: str) -> str:
    return " ".join(harmless(text).split())
