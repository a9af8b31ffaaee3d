"""Fills the macros in a character's texts."""

import random
import re
from dataclasses import dataclass
from hashlib import sha256

from gieok_gateway.catalog.characters.particles import PARTICLE, agreeing

MACRO = re.compile(r"\{\{((?:[^{}]++|\{\{[^{}]*+\}\})*+)\}\}")
COMMENT = re.compile(r"\{\{\s*+(?://|comment\b|hidden_key\b)(?:[^{}]++|\{\{[^{}]*+\}\})*+\}\}", re.IGNORECASE)
CALL = re.compile(r"\s*(//|\w*)\s*:{0,2}(.*)", re.DOTALL)
NAME = re.compile(
    rf"(?:\{{\{{\s*(char|bot|user)\s*\}}\}}|<(char|bot|user)>)([*_'\"’”」』]{{0,3}})({PARTICLE})?",
    re.IGNORECASE,
)
OPTION = r"((?>\{\{[^{}]*+\}\}|\\,|.)*?)"
DICE = re.compile(r"\s*+(?:([1-9]\d?)?d)?([1-9]\d{0,8})\s*+([+-]\d{1,9})?\s*+", re.IGNORECASE)
NAMES = ("char", "bot", "user")
# The operator's rules are in every prompt, so `original` has nothing to bring back.
FIXED = dict.fromkeys(("//", "comment", "hidden_key", "noop", "trim", "original"), "") | {"newline": "\n"}


@dataclass(frozen=True)
class Macros:
    char: str
    user: str
    seed: str = ""
    """`pick` makes the same choice for as long as this stays the same."""

    def fill(self, text: str) -> str:
        return self.fill_names(self._expand(text)).strip()

    def fill_names(self, text: str) -> str:
        """Fills both names in one pass, so that a name that looks like a macro stays as it is."""
        return NAME.sub(self._name, text)

    def _expand(self, text: str) -> str:
        def value(match: re.Match[str]) -> str:
            found = _value(match[1], f"{self.seed} {match.start()} {match[1]}")
            return match[0] if found is None else self._expand(found)

        return MACRO.sub(value, text)

    def _name(self, match: re.Match[str]) -> str:
        name = self.user if (match[1] or match[2]).lower() == "user" else self.char
        before = match.string[max(match.start() - 3, 0) : match.start()]
        return name + match[3] + (agreeing(name, match[4], before) if match[4] else "")


def without_comments(text: str) -> str:
    """Removes the author's notes, which no chat shows."""
    return COMMENT.sub("", text)


def unsupported(text: str) -> list[str]:
    found = []
    for body in MACRO.findall(text):
        if body.strip().lower() in NAMES:
            continue
        if _value(body, "") is None:
            found.append("{{" + re.split(r"[:\s]", body.strip(), maxsplit=1)[0][:30] + "}}")
        elif _call(body)[0] not in FIXED:
            found += unsupported(body)
    return found


def _call(body: str) -> tuple[str, str]:
    call = CALL.match(body)
    return (call[1].lower(), call[2]) if call else ("", body)


def _value(body: str, seed: str) -> str | None:
    name, argument = _call(body)
    if name in ("random", "pick") and argument:
        mark = "::" if "::" in body.partition("{{")[0] else ","
        options: list[str] = re.findall(OPTION + mark, f"{argument} {mark}", re.DOTALL)
        draw = int.from_bytes(sha256(seed.encode()).digest()) if name == "pick" else random.getrandbits(32)
        return options[draw % len(options)].strip().replace("\\,", ",")
    if name == "roll" and (dice := DICE.fullmatch(argument)):
        return str(sum(random.choices(range(1, int(dice[2]) + 1), k=int(dice[1] or 1))) + int(dice[3] or 0))
    return FIXED.get(name)
