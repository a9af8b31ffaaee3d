"""Finds the panels of a message: the status blocks, trackers and leaked thoughts that stand beside its prose.

A panel is only suspect. It becomes boilerplate where the messages round it have one of the same shape.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from gieok_models.excerpts import trimmed, without_markup

THOUGHT = r"think|thought|reason|reflect|plan|analy|scratch|inner|속마음|생각"
# A container that is never closed runs to the end, as it does in a reply that was cut off.
CONTAINER = re.compile(
    rf"(?P<thought>\A[^<]*+</(?:{THOUGHT})\w*>)"
    rf"|<(?P<tag>details|table|(?:{THOUGHT}|stat|track|info|상태)[\w-]{{0,20}})(?:\s[^<>]{{0,300}})?>"
    r".*?(?:</(?P=tag)>|\Z)"
    r"|```.*?(?:```|\Z)|<!--.*?(?:-->|\Z)|\[[^\[\]\n|]*+\|[^\[\]\n]*+\]",
    re.IGNORECASE | re.DOTALL,
)
BREAK = re.compile(r"</?(?:div|p|br|hr|li)\b[^<>]*>", re.IGNORECASE)
LINE = re.compile(r"\S[^\n]*")
SEPARATOR = re.compile(r"[|│┃｜]| [·•/] ")
RULE = re.compile(r"[\W_]+|#+ .{1,40}|[\[【].{1,24}[\]】]|\*\*[^*.!?\"]{1,24}\*\*")
ICON = r"[\u2190-\u2bff\U0001f000-\U0001faff]"
FIELD = re.compile(
    rf"(?:[-*>#\[(【\s]*(?P<icon>{ICON}))?[^\w\"“]{{0,8}}"
    r"(?:(?P<label>\w[\w '’/-]{0,24}?)[*\]\s]*[:：](?:\*\*)?\s*)?(?P<value>.*)"
)
PROSE = re.compile(r"^[\"“*]|[.!?…~\"”*]\s*$|.{80}")
LABEL = re.compile(r"([^\W\d]+)\W{0,8}[:：]")


class Panel(NamedTuple):
    start: int
    end: int
    shape: int
    """It is never 0, and is the same for the panels that one template fills."""


class _Line(NamedTuple):
    start: int
    end: int
    fields: int | None
    """A line of prose has None. A rule, a heading or a labelled sentence has 0."""
    may_be_speech: bool = False


def panels_in(text: str) -> list[Panel]:
    """Returns the panels in order. A message that has nothing else is prose, however it is laid out."""
    panels, rest = [], text
    for found in CONTAINER.finditer(text):
        is_thought = found["thought"] or re.match(THOUGHT, found["tag"] or "", re.IGNORECASE)
        panels.append(Panel(*found.span(), 1 if is_thought else _shape(found[0])))
    rest = without_markup(BREAK.sub(_line_breaks, CONTAINER.sub(_line_breaks, rest)))
    panels = sorted([*panels, *_runs_of_fields(rest)])
    edges = [0, *(edge for panel in panels for edge in panel[:2]), len(text)]
    prose = "".join(rest[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return _without_overlaps(panels) if any(map(str.isalnum, prose)) else []


def _line_breaks(found: re.Match[str]) -> str:
    return "\n" * len(found[0])


def _runs_of_fields(text: str) -> Iterator[Panel]:
    for is_prose, group in groupby(map(_line, LINE.finditer(text)), key=lambda line: line.fields is None):
        # A script's "Rin: Hello there." may touch a panel, and is no part of it.
        lines = [] if is_prose else [line for line in group if not line.may_be_speech]
        if sum(line.fields or 0 for line in lines) >= 2:
            start, end = trimmed(text, lines[0].start, lines[-1].end)
            yield Panel(start, end, _shape(text[start:end]))


def _line(found: re.Match[str]) -> _Line:
    text, span = found[0].rstrip(), found.span()
    if len(cells := [cell for cell in SEPARATOR.split(text) if any(map(str.isalnum, cell))]) > 1:
        terse = sum(not PROSE.search(cell.strip(" *")) for cell in cells)
        if terse > 1:
            return _Line(*span, terse)
    field = FIELD.match(text)
    if not (field and (field["icon"] or field["label"])):
        return _Line(*span, 0 if RULE.fullmatch(text) else None)
    label, value = field["label"] or "", field["value"]
    # A meter or a character's labelled thought is a panel by itself.
    if label and (
        re.search(THOUGHT, label, re.IGNORECASE) or re.fullmatch(r"[\W\d]*\d[\W\d]*(\(.*)?", value)
    ):
        return _Line(*span, 2)
    if not PROSE.search(value):
        return _Line(*span, 1)
    return _Line(*span, 0 if label else None, may_be_speech=not field["icon"])


def _shape(panel: str) -> int:
    label = LABEL.search(without_markup(panel))
    return crc32((label[1] if label else panel[0]).encode()) % 65_000 + 2


def _without_overlaps(panels: list[Panel]) -> list[Panel]:
    """A run of fields takes in any container that lies between its lines."""
    kept: list[Panel] = []
    for panel in panels:
        if not kept or panel.start >= kept[-1].end:
            kept.append(panel)
    return kept
