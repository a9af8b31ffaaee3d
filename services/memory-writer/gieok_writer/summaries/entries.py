"""Turns a model's answer about a window into revisions."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import filterfalse
from typing import Any

from gieok_contracts import scenes, words
from gieok_contracts.events import Summarize
from gieok_contracts.memory import IN_COMPANY, Kind, Revision
from gieok_models.excerpts import sentences
from gieok_runtime.ids import new_id
from gieok_writer.revisions.context import MemoryContext
from gieok_writer.summaries.notes import (
    ENTRY_CHARACTERS,
    KEY_CHARACTERS,
    PHRASE_CHARACTERS,
    SITUATIONS_CHARACTERS,
    TITLE_CHARACTERS,
    Entry,
    Scene,
    WindowNotes,
)
from gieok_writer.summaries.sizes import SUMMARY_LIMITS, summary_characters, turns_of

MAX_ENTRIES = 60
NULLS = frozenset({"null", "none", "n/a"})
"""A model that cannot write null may write one of these words."""

type Draft = tuple[Kind, str, dict[str, Any]]
"""A draft is a block's kind, the name in its key, and its other fields."""


def revisions(window: Summarize, notes: WindowNotes, context: MemoryContext) -> list[Revision]:
    """Makes one revision for each key, the detail first. A later entry replaces an earlier one of its key."""
    drafts = (
        _detail(window, notes, context),
        *_endings(notes),
        *_setting(notes),
        *_facts(window, notes, context),
        *_promises(window, notes, context),
        *_turning_points(window, notes),
    )
    by_key = {key: (kind, fields) for kind, name, fields in drafts if (key := _key(kind, name))}
    position, sources = window.messages[-1].position, window.quoted
    return [
        Revision(
            id=new_id(), batch=window.window, key=key, kind=kind, position=position, sources=sources, **fields
        )
        for key, (kind, fields) in by_key.items()
    ]


def _detail(window: Summarize, notes: WindowNotes, context: MemoryContext) -> Draft:
    """A summary is the character's own memory, so a sentence that tells a secret is left out."""
    summary = notes.summary[: max(3 * summary_characters(window), SUMMARY_LIMITS[0])]
    written = {_key("fact", each.key) for each in notes.facts}
    new, old = (
        [words.fingerprint(each.text) - context.names for each in facts if each.unknown_to == "character"]
        for facts in (notes.facts, [each for each in context.known if each.key not in written])
    )

    def tells_secret(sentence: str) -> bool:
        said = words.fingerprint(sentence)
        return any(words.states(said, each) for each in new) or any(
            words.spells_out(said, each) for each in old
        )

    if new or old:
        summary = " ".join(filterfalse(tells_secret, sentences(summary))) or "…"
    fields = {"text": summary, "importance": notes.importance, "turns": turns_of(window)}
    return "detail", str(window.first_window), fields


def _endings(notes: WindowNotes) -> Iterator[Draft]:
    yield from (("fact", name, {"retired": True}) for name in notes.ended_facts[:MAX_ENTRIES])
    yield from (("direction", name, {"retired": True}) for name in notes.ended_directions[:MAX_ENTRIES])
    yield from (
        ("promise", each.key, {"status": each.status}) for each in notes.settled_promises[:MAX_ENTRIES]
    )


def _setting(notes: WindowNotes) -> Iterator[Draft]:
    if notes.scene and (text := _scene(notes.scene)):
        yield "scene", scenes.KEY, {"text": text}
    yield from (("direction", name, fields) for _, name, fields in _written(notes.directions))
    yield from (("profile", name, fields) for _, name, fields in _written(notes.profile))
    for speech, name, fields in _written(notes.speech):
        yield "speech", name.removesuffix(IN_COMPANY) + IN_COMPANY if speech.in_company else name, fields


def _scene(scene: Scene) -> str:
    """For what is carried, "none" is an answer, and takes the place of what was carried before."""
    day, carried = scene.date if scene.own_calendar else None, _phrase(scene.carried, NULLS - {"none"})
    texts = (_phrase(day), _phrase(scene.place), _phrase(scene.present), carried)
    return scenes.line({symbol: text or "" for symbol, text in zip(scenes.SYMBOLS, texts, strict=True)})


def _facts(window: Summarize, notes: WindowNotes, context: MemoryContext) -> Iterator[Draft]:
    taken = set(context.taken)
    for index, (fact, name, fields) in enumerate(_written(notes.facts)):
        # The two are one thing to each other at a time, or "estranged" would stand beside "lovers".
        if fact.adds and _key("fact", name) in taken - {"fact:relationship"}:
            name = f"{name[: KEY_CHARACTERS - 15]}_{window.first_window}_{index}"
        taken.add(_key("fact", name) or "")
        more = {
            "importance": fact.importance,
            "unknown_to": fact.unknown_to,
            "when": _phrase(fact.until),
            "matters_when": fact.matters_when[:SITUATIONS_CHARACTERS] or None,
        }
        yield "fact", name, fields | more


def _promises(window: Summarize, notes: WindowNotes, context: MemoryContext) -> Iterator[Draft]:
    own_calendar = context.own_calendar or (notes.scene and notes.scene.own_calendar and notes.scene.date)
    for promise, name, fields in _written(notes.promises):
        due = _day(promise.due) if window.style.real_clock and not own_calendar else None
        yield "promise", name, fields | {"status": promise.status, "due": due, "when": _phrase(promise.when)}


def _turning_points(window: Summarize, notes: WindowNotes) -> Iterator[Draft]:
    # A second quarrel is another turning point, so the window is part of the key.
    prefix = f"{window.first_window}_"
    for point, name, fields in _written(notes.turning_points):
        title = (point.title or "")[:TITLE_CHARACTERS] or None
        more = {"importance": point.importance, "title": title, "affinity_level": point.affinity_level}
        yield (
            "turning_point",
            prefix + name.removeprefix("turning_point:").removeprefix(prefix),
            fields | more,
        )


def _written[Each: Entry](entries: Sequence[Each]) -> Iterator[tuple[Each, str, dict[str, Any]]]:
    """Yields the entries that say something. One with a mask in it is about what the user has removed."""
    for each in entries[:MAX_ENTRIES]:
        if each.text and words.MASK not in each.text:
            yield each, each.key or each.text, {"text": each.text[:ENTRY_CHARACTERS]}


def _key(kind: Kind, name: str) -> str | None:
    slug = re.sub(r"[^\w-]+", "_", name.lower().removeprefix(f"{kind}:")).strip("_")[:KEY_CHARACTERS]
    return f"{kind}:{slug}" if slug else None


def _phrase(text: str | None, nulls: frozenset[str] = NULLS) -> str | None:
    return text[:PHRASE_CHARACTERS] if text and text.lower() not in nulls else None


def _day(text: str | None) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat((text or "").strip()[:10])
    return None
