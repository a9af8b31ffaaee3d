"""Chooses the entries of a lorebook that go into a prompt."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from gieok_gateway.catalog.characters.macros import Macros
from gieok_gateway.catalog.lore.keys import Key, Scan, TimeBudget, Word
from gieok_models.excerpts import clip
from gieok_models.tokens import estimate_tokens

LORE_TOKENS = 4_000
SCAN_DEPTH = 2
RECURSIONS = 3
WORD_SECONDS, PATTERNS_SECONDS = 0.2, 0.1
"""Each kind of key has its own time, so that slow patterns cannot keep plain keys from firing."""

Place = Literal["before", "after", "end"]
"""An entry goes before the character, after it, or at the end of the chat."""
LOGIC: Sequence[Callable[[list[bool]], bool]] = (any, lambda has: not all(has), lambda has: not any(has), all)


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    content: str
    tokens: int
    keys: Sequence[Key]
    secondary_keys: Sequence[Key]
    logic: int
    """This index of `LOGIC` says how the secondary keys count."""
    constant: bool
    order: float
    priority: float
    place: Place
    scan_depth: int
    chance: float
    fires_others: bool
    fired_by_others: bool


@dataclass(frozen=True)
class Lorebook:
    entries: Sequence[Entry] = ()
    """These are the enabled entries, in their order of insertion."""
    tokens: int = LORE_TOKENS
    recursive: bool = False


def choose(book: Lorebook, chat: Sequence[str], macros: Macros) -> list[tuple[Place, str]]:
    """Returns the entries that fire. `chat` is oldest first, and ends with the message to answer."""
    clocks = TimeBudget(WORD_SECONDS), TimeBudget(PATTERNS_SECONDS)
    scan = cache(lambda depth: Scan("\n".join(chat[len(chat) - depth :]), *clocks))
    possible = [entry for entry in book.entries if entry.chance > random.random()]
    fired = [each for each in possible if _fires(each, [scan(min(each.scan_depth, len(chat)))], macros)]
    chosen: dict[Entry, str] = {}
    room, lore = book.tokens, ""
    for _ in range(RECURSIONS + 1):
        known = len(lore)
        for entry in sorted(fired, key=lambda each: (-each.priority, not each.constant, -each.order)):
            # One that could never fit is cut short, rather than never shown.
            if min(entry.tokens, book.tokens) <= room:
                text = chosen[entry] = clip(macros.fill(entry.content), room)
                room -= max(estimate_tokens(text), entry.tokens) + 1
                lore += f"\n{text}" if entry.fires_others else ""
        if not book.recursive or len(lore) == known:
            break
        told = Scan(lore, *clocks)
        fired = [
            each
            for each in possible
            if each.fired_by_others
            and each not in chosen
            and _fires(each, [scan(min(each.scan_depth, len(chat))), told], macros)
        ]
    return [(entry.place, chosen[entry]) for entry in book.entries if chosen.get(entry)]


def _fires(entry: Entry, scans: Sequence[Scan], macros: Macros) -> bool:
    def occurs(key: Key) -> bool:
        if isinstance(key, Word) and "{{" in key.text:
            named = macros.fill_names(key.text)
            key = replace(key, text=named if key.exact else named.lower())
        return any(scan.has(key) for scan in scans)

    return entry.constant or (
        any(map(occurs, entry.keys))
        and (not entry.secondary_keys or LOGIC[entry.logic](list(map(occurs, entry.secondary_keys))))
    )
