"""This module reads a story with a checklist, and checks a prompt's memory against it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal
from unicodedata import normalize

from pydantic import BaseModel, ConfigDict, Field

from gieok_cli.evaluate.files import Chat, Message, read_json, validated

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


def read_file(path: Path) -> Story | Chat:
    """A file with a checklist is a story."""
    content = read_json(path)
    if isinstance(content, dict) and "checklist" in content:
        return validated(Story, "story", path, content)
    return validated(Chat, "recall", path, content)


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
