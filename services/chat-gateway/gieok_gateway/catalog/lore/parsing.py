"""Reads a lorebook in the shape that cards give it."""

import re
from typing import Any

from gieok_gateway.base.api import TooLarge
from gieok_gateway.base.files.documents import (
    Json,
    flag_of,
    is_set,
    list_of,
    mapping,
    number_of,
    text_of,
    word_of,
)
from gieok_gateway.base.files.report import Report
from gieok_gateway.catalog.characters.macros import unsupported
from gieok_gateway.catalog.lore import keys as lore_keys
from gieok_gateway.catalog.lore.keys import Key, Word
from gieok_gateway.catalog.lore.selection import LOGIC, LORE_TOKENS, SCAN_DEPTH, Entry, Lorebook, Place
from gieok_models.tokens import estimate_tokens
from gieok_runtime.problems import Invalid

MAX_ENTRIES, MAX_KEYS = 10_000, 50_000
KEY_CHARACTERS, CONTENT_CHARACTERS = 1_000, 100_000
PATTERNS_SIZE = 100_000
UNFILLED = "These macros are not supported, and stay as they are written"
DECORATOR = re.compile(r"^[ \t]*@@+(\w*)(.*)\n?", re.MULTILINE)
KNOWN_DECORATORS = {"depth", "scan_depth", "activate", "dont_activate", "end"}
UNUSED = (
    "group",
    "sticky",
    "cooldown",
    "delay",
    "delay_until_recursion",
    "vectorized",
    "automation_id",
    "triggers",
)
# SillyTavern's: round the character, round the author's note, at a depth, round the examples.
PLACES: dict[int, Place] = {0: "before", 1: "after", 2: "end", 3: "end", 4: "end", 5: "after", 6: "after"}


def read_lorebook(book: Json, report: Report) -> Lorebook:
    listed = list_of(book.get("entries"), "The lorebook's entries")
    if len(listed) > MAX_ENTRIES:
        raise TooLarge(f"A lorebook may have {MAX_ENTRIES:,} entries, and this one has {len(listed):,}.")
    budget = number_of(book.get("token_budget"), "The lorebook's token_budget") or 0
    tokens = int(min(budget, LORE_TOKENS)) if budget >= 1 else LORE_TOKENS
    reader = _Reader(report, number_of(book.get("scan_depth"), "The lorebook's scan_depth"))
    entries = []
    for number, each in enumerate(listed, start=1):
        if entry := reader.entry(each, f"entry {number}"):
            entries.append(entry)
            if entry.tokens > tokens:
                report.note(
                    f"Lore over the whole budget of {tokens:,} tokens is cut short", f"entry {number}"
                )
    if sum(entry.tokens for entry in entries if entry.constant) > tokens:
        report.note(f"The constant lore is over the budget of {tokens:,} tokens, so not all of it is shown")
    recursive = flag_of(book.get("recursive_scanning"), "The lorebook's recursive_scanning")
    return Lorebook(sorted(entries, key=lambda entry: entry.order), tokens, recursive)


class _Reader:
    def __init__(self, report: Report, scan_depth: float | None) -> None:
        self._report, self._scan_depth = report, SCAN_DEPTH if scan_depth is None else scan_depth
        self._keys_left, self._patterns_left = MAX_KEYS, PATTERNS_SIZE

    def entry(self, entry: Any, where: str) -> Entry | None:
        """Reads one entry. Returns None if it can never fire."""
        if not isinstance(entry, dict):
            raise Invalid(f"Lore {where} must be an object.")
        more = mapping(entry.get("extensions"))
        content, decorators = self._content(entry, where)
        settings = entry | {name: value for name, value in more.items() if value is not None}

        def flag(name: str, *, default: bool = False) -> bool:
            return flag_of(settings.get(name), f"Lore {where}: {name}", default=default)

        def number(name: str, default: float) -> float:
            found = number_of(decorators.get(name, settings.get(name)), f"Lore {where}: {name}")
            return default if found is None else found

        def keys(name: str) -> list[Key]:
            exact, whole = flag("case_sensitive"), flag("match_whole_words")
            return self._keys(entry.get(name), where, exact=exact, whole=whole)

        enabled = flag_of(entry.get("enabled"), f"Lore {where}: enabled", default=True)
        if not content or not enabled or ("dont_activate" in decorators and "activate" not in decorators):
            return None
        if unused := [name for name in UNUSED if is_set(settings.get(name))]:
            self._report.note("These lore settings are kept for export, but have no effect", *unused)
        if (logic := number("selectiveLogic", 0)) not in range(len(LOGIC)):
            raise Invalid(f"Lore {where}: selectiveLogic must be 0, 1, 2 or 3.")
        read = Entry(
            content=content,
            tokens=estimate_tokens(content),
            keys=keys("keys"),
            secondary_keys=keys("secondary_keys") if flag("selective") else (),
            logic=int(logic),
            constant=flag("constant") or "activate" in decorators,
            order=number("insertion_order", 100),
            priority=number("priority", 0),
            place="end" if decorators.keys() & {"depth", "end"} else self._place(settings, where),
            scan_depth=max(int(number("scan_depth", self._scan_depth)), 0),
            chance=number("probability", 100) / 100 if flag("useProbability", default=True) else 1,
            fires_others=not flag("prevent_recursion"),
            fired_by_others=not flag("exclude_recursion"),
        )
        if not read.keys and not read.constant:
            self._report.note("Lore that has no key and is not constant never fires", where)
        return read

    def _content(self, entry: Json, where: str) -> tuple[str, dict[str, str]]:
        content = text_of(entry.get("content"), f"Lore {where}: content")
        if len(content) > CONTENT_CHARACTERS:
            raise TooLarge(f"Lore {where} has more than {CONTENT_CHARACTERS:,} characters.")
        decorators = {name.lower(): value.strip() for name, value in DECORATOR.findall(content)}
        if unknown := sorted(decorators.keys() - KNOWN_DECORATORS):
            self._report.note("These lore decorators have no effect", *(f"@@{name}" for name in unknown))
        if macros := unsupported(content):
            self._report.note(UNFILLED, *macros)
        known = {name: value for name, value in decorators.items() if name in KNOWN_DECORATORS}
        return DECORATOR.sub("", content).strip(), known

    def _place(self, settings: Json, where: str) -> Place:
        position = word_of(settings.get("position"))
        if position in ("before_char", "after_char", ""):
            return "before" if position == "before_char" else "after"
        if position not in map(str, PLACES):
            self._report.note("Lore with an unknown position goes after the character", where)
            return "after"
        return PLACES[int(position)]

    def _keys(self, value: Any, where: str, *, exact: bool, whole: bool) -> list[Key]:
        if isinstance(value, str):
            value = [value] if lore_keys.PATTERN.fullmatch(value.strip()) else value.split(",")
        listed = list_of(value, f"Lore {where}: the keys")
        self._keys_left -= len(listed)
        if self._keys_left < 0:
            raise TooLarge(f"A lorebook may have {MAX_KEYS:,} keys.")
        texts = (text_of(each, f"Lore {where}: a key").strip() for each in listed)
        return [
            self._pattern(text, where) or Word(text if exact else text.lower(), exact, whole)
            for text in texts
            if text
        ]

    def _pattern(self, key: str, where: str) -> Key | None:
        if len(key) > KEY_CHARACTERS:
            raise TooLarge(f"Lore {where} has a key of more than {KEY_CHARACTERS:,} characters.")
        if not (shaped := lore_keys.PATTERN.fullmatch(key)):
            return None
        self._patterns_left -= lore_keys.unrolled_size(shaped[1])
        if self._patterns_left < 0:
            raise TooLarge(
                f"Lore {where}: a lorebook's patterns may have {PATTERNS_SIZE:,} characters in all, "
                "with their repeats written out."
            )
        if not (pattern := lore_keys.compiled(shaped[1], shaped[2])):
            self._report.note("A key that is not a valid pattern is matched as plain text", where)
        return pattern
