"""This module reads a story with a checklist, and checks a prompt's memory against it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal
from unicodedata import normalize

import click
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gieok_cli.evaluate.files import MAX_MEGABYTES, Message

Verdict = Literal["holds", "lacks", "wrong"]
Pattern = Annotated[list[Annotated[str, Field(pattern=r"[^\s|!]")]], Field(min_length=1)]
"""One line must have all these terms. `a|b` is either, and `!a` must not be there."""


class Item(BaseModel):
    model_config = ConfigDict(extra="forbid")

    item: str = Field(pattern=r"\S")
    holds: list[Pattern] = Field(min_length=1)
    wrong: list[Pattern] = []


class Story(BaseModel):
    user: str = Field(pattern=r"\S")
    character: str = Field(pattern=r"\S")
    messages: list[Message] = Field(min_length=1)
    checklist: list[Item] = Field(min_length=1)


@dataclass(frozen=True)
class Finding:
    item: str
    verdict: Verdict
    lines: Sequence[str]
    """These lines of the prompt led to the verdict."""


def read_story(path: Path) -> Story | None:
    """Return None unless the file has a checklist. `read_chat` then reads it, or says why it cannot."""
    try:
        if path.stat().st_size > MAX_MEGABYTES << 20:
            return None
        content = json.loads(path.read_bytes())
    except OSError, ValueError, RecursionError:
        return None
    try:
        return Story.model_validate(content) if isinstance(content, dict) and "checklist" in content else None
    except ValidationError as error:
        first = error.errors()[0]
        cause = "it is blank" if first["type"] == "string_pattern_mismatch" else first["msg"]
        field = ".".join(map(str, first["loc"]))
        raise click.ClickException(f"{path} is not a story file: {field}: {cause}.") from error


def check(item: Item, memory: str) -> Finding:
    def matching(pattern: Sequence[str]) -> list[str]:
        return [line for heading, line in _lines(memory) if _matches(pattern, f"{heading} {line}")]

    if wrong := [line for pattern in item.wrong for line in matching(pattern)]:
        return Finding(item.item, "wrong", wrong)
    found = list(map(matching, item.holds))
    return Finding(item.item, "holds" if all(found) else "lacks", [lines[0] for lines in found if lines])


def _lines(memory: str) -> Iterator[tuple[str, str]]:
    """Yield each line after the heading that it stands under."""
    heading = ""
    for line in memory.splitlines():
        if line.startswith("#"):
            heading = line
        elif line:
            yield heading, line.removeprefix("- ")


def _matches(pattern: Sequence[str], line: str) -> bool:
    def has(term: str) -> bool:
        return any(_folded(option) in _folded(line) for option in term.removeprefix("!").split("|") if option)

    return all(has(term) != term.startswith("!") for term in pattern)


def _folded(text: str) -> str:
    return normalize("NFC", text).casefold()
