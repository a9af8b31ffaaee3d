"""Finds the panels of a message: the status blocks, trackers and leaked thoughts that stand beside its prose.

A panel is only suspect. It becomes boilerplate where the messages round it have one of the same shape.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from gieok_models.excerpts import trimmed, without_markup
from gieok_retriever.language.terms import Term

THOUGHT = r"think|thinking|thoughts?|reasoning|reflection|analysis|scratchpad|속마음"
USUAL_LABEL = (
    r"(?:current |현재 )?(?:time|date|location|place|weather|mood|emotions?|outfit|clothing"
    r"|attire|goal|status|affection|trust|relationship|inventory|health|hp|mp"
    r"|시간|시각|날짜|장소|위치|날씨|기분|감정|복장|의상|목표|상태|호감도|친밀도|신뢰도|관계|소지품|체력)\b"
)
# A container that begins a line and is never closed runs to the end, as in a reply that was cut off.
TAG = rf"details|table|{THOUGHT}|stat(?:us|s)(?:[_-]\w{{1,12}})?|tracker|info(?:_?box)?|상태창?"
CONTAINER = re.compile(
    rf"(?P<thought>\A[^<]*+</(?:{THOUGHT})>)"
    rf"|<(?P<tag>{TAG})(?:\s+open|\s[^<>=]{{0,40}}=[^<>]{{0,300}})?>.*?(?:</(?P=tag)>|\Z)"
    r"|(?P<fence>```.*?(?:```|\Z))|<!--.*?(?:-->|\Z)"
    rf"|\[[^\[\]\n|]*+\|[^\[\]\n]*+\]|[\[(]{USUAL_LABEL}\s*[:：+\d-][^\[\]()\n]{{0,40}}[\])]",
    re.IGNORECASE | re.DOTALL,
)
BREAK = re.compile(r"</?(?:div|p|br|hr|li)\b[^<>]*>", re.IGNORECASE)
LINE = re.compile(r"\S[^\n]*")
SEPARATOR = re.compile(r"[|│┃｜]| [·•/] ")
RULE = re.compile(r"[\W_]+|#+ .{1,40}|[\[【].{1,24}[\]】]|\*\*[^*.!?\"]{1,24}\*\*")
ICON = r"[\u2190-\u2bff\U0001f000-\U0001faff]"
FIELD = re.compile(
    rf"(?:[-*>#\[(【\s]*(?P<icon>{ICON}))?[^\w\"“]{{0,8}}"
    rf"(?:(?P<label>\w[\w '’/-]{{0,24}}?)[*\]\s]*[:：](?:\*\*)?\s*|(?P<bare>{USUAL_LABEL})\s+)?(?P<value>.*)",
    re.IGNORECASE,
)
METER = re.compile(r"\W*+\d[\W\d]*+(?:(?<=\().*)?")
PROSE = re.compile(
    r"^[\"“*]|[.!?…~\"”*]\s*$|.{80}|\b(?:i|you|he|she|we|is|are|was)\b| .*[어아야요지다네까]\s*$",
    re.IGNORECASE,
)
LABEL = re.compile(r"(?<![^\W\d])([^\W\d]++)\W{0,8}[:：]")
# A label comes before a colon or a number, or stands in a table's heading.
AFTER_LABEL = re.compile(r"(?: \w+)?[\s*\]\"]*[:：]|\s+[-+]?\d+(?![\d:])|[^-]*?\|\s*\|?[\s:]*--")
PANEL_WEIGHT = 2
"""A run of lines is a panel if their weights add up to this."""


class Panel(NamedTuple):
    start: int
    end: int
    shape: int
    """It is never 0, and is the same for the panels that one template fills."""


class _Line(NamedTuple):
    start: int
    end: int
    weight: int = 0
    """A field weighs 1, and a meter or a labelled thought 2. A rule or a heading weighs nothing."""
    is_prose: bool = False
    may_be_speech: bool = False


def panels_in(text: str) -> list[Panel]:
    """Returns the panels in order. If the message has nothing else, all but its thoughts is prose."""
    panels, rest = [], list(text)
    for found in CONTAINER.finditer(text):
        if shape := _container_shape(found):
            panels.append(Panel(*found.span(), shape))
            rest[found.start() : found.end()] = "\n" * len(found[0])
    lines = without_markup(BREAK.sub(lambda found: "\n" * len(found[0]), "".join(rest)))
    panels = _without_overlaps(sorted([*panels, *_runs_of_fields(lines)]))
    edges = [0, *(edge for panel in panels for edge in panel[:2]), len(text)]
    prose = "".join(lines[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    has_prose = any(map(str.isalnum, prose))
    return [panel for panel in panels if has_prose or panel.shape == THOUGHT_SHAPE]


def labels_among(terms: Iterable[Term], panel: str) -> list[Term]:
    """Returns a term of its own for each word that labels one of the panel's values."""
    return [as_label(term) for term in terms if not term.fragment and AFTER_LABEL.match(panel, term.end)]


def as_label(term: Term) -> Term:
    return replace(term, form=f"{term.form}:")


def _container_shape(found: re.Match[str]) -> int | None:
    """Returns None for what only looks like one: a letter in a fence, or a <thinking> in mid-sentence."""
    text, tag, start = found[0], found["tag"], found.start()
    if tag and not text.lower().endswith(f"</{tag.lower()}>") and found.string[start - 1 : start].strip("\n"):
        return None
    if found["thought"] or re.fullmatch(THOUGHT, tag or "", re.IGNORECASE):
        return THOUGHT_SHAPE
    if found["fence"] and len(re.findall(rf"[:：|]|{ICON}", text)) < PANEL_WEIGHT:
        return None
    return _shape(text)


def _runs_of_fields(text: str) -> Iterator[Panel]:
    for is_prose, group in groupby(map(_line, LINE.finditer(text)), key=lambda line: line.is_prose):
        # A script's "Rin: Hello there." may touch a panel, and is no part of it.
        lines = [] if is_prose else [line for line in group if not line.may_be_speech]
        if sum(line.weight for line in lines) >= PANEL_WEIGHT:
            start, end = trimmed(text, lines[0].start, lines[-1].end)
            yield Panel(start, end, _shape(text[start:end]))


def _line(found: re.Match[str]) -> _Line:
    text, span = found[0].rstrip(), found.span()
    cells = [cell.strip(" *") for cell in SEPARATOR.split(text) if any(map(str.isalnum, cell))]
    if (terse := sum(not PROSE.search(cell) for cell in cells)) > 1:
        return _Line(*span, terse)
    field = FIELD.match(text)
    if not (field and (field["icon"] or field["label"] or field["bare"])):
        return _Line(*span, is_prose=not RULE.fullmatch(text))
    label, value = field["label"] or field["bare"] or "", field["value"]
    is_thought = field["icon"] == "💭" or re.fullmatch(rf"(?:\S+ )?(?:{THOUGHT})", label, re.IGNORECASE)
    if is_thought or (label and METER.fullmatch(value)):
        return _Line(*span, PANEL_WEIGHT)
    if re.match(USUAL_LABEL, field["label"] or "", re.IGNORECASE) or not PROSE.search(value):
        return _Line(*span, 1)
    return _Line(*span, is_prose=not field["label"], may_be_speech=not field["icon"])


def _shape(panel: str) -> int:
    """A panel is known by its first label, or else by how it opens. One icon stands for all."""
    label = LABEL.search(without_markup(panel))
    return _hashed(label[1] if label else re.sub(ICON, "*", panel[0]))


def _hashed(name: str) -> int:
    return crc32(name.encode()) % 0xFFFF + 1


THOUGHT_SHAPE = _hashed("<thought>")


def _without_overlaps(panels: list[Panel]) -> list[Panel]:
    """A run of fields takes in any container that lies between its lines."""
    kept: list[Panel] = []
    for panel in panels:
        if not kept or panel.start >= kept[-1].end:
            kept.append(panel)
    return kept
