"""Defines what a model is asked to write about a window, and turns its answer into revisions.

The schema is lenient and the limits are applied afterwards: an answer that is a little off is still of use.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, create_model

from gieok_contracts.events import Summarize
from gieok_contracts.memory import DEFAULT_IMPORTANCE, Kind, PromiseStatus, Revision
from gieok_models.excerpts import one_line
from gieok_runtime.ids import new_id

MAX_ENTRIES, ENTRY_CHARACTERS, KEY_CHARACTERS = 60, 400, 60
SITUATIONS_CHARACTERS = 160
MAX_TAGS, TAG_CHARACTERS = 12, 40
MAX_SUMMARY_CHARACTERS = 4_000
MIN_SUMMARY_LIMIT = 1_000
MAX_AFFINITY_CHANGE = 5


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("is blank")
    return text


def _hint(description: str | None = None, **bounds: int) -> Any:
    """Gives the model bounds in the schema. An answer that breaks them is still accepted."""
    return Field(description=description, json_schema_extra={**bounds})


Text = Annotated[str, AfterValidator(one_line)]
NonBlank = Annotated[Text, AfterValidator(_not_blank)]
Day = Annotated[str, _hint(maxLength=len("YYYY-MM-DD"))]
Key = Annotated[Text, _hint("The topic in English snake_case, never the value", maxLength=KEY_CHARACTERS)]
Sentence = Annotated[Text, _hint(maxLength=ENTRY_CHARACTERS)]
Importance = Annotated[
    int, AfterValidator(lambda value: min(max(value, 1), 10)), _hint(minimum=1, maximum=10)
]
FEW, MANY = _hint(maxItems=8), _hint(maxItems=30)


class Entry(BaseModel):
    key: Key
    text: Sentence


class TurningPoint(Entry):
    importance: Importance = DEFAULT_IMPORTANCE


class Fact(Entry):
    importance: Importance = DEFAULT_IMPORTANCE
    matters_when: Annotated[Text, _hint(maxLength=SITUATIONS_CHARACTERS)] = ""


class Promise(Entry):
    due: Day | None = Field(None, description="YYYY-MM-DD, or null")
    status: PromiseStatus = "pending"


class Settled(BaseModel):
    key: Key
    status: Literal["kept", "cancelled"]


class SummaryText(BaseModel):
    summary: NonBlank


class WindowNotes(SummaryText):
    importance: Importance = DEFAULT_IMPORTANCE
    profile: Annotated[list[Entry], FEW] = []
    speech: Annotated[list[Entry], FEW] = []
    facts: Annotated[list[Fact], MANY] = []
    ended_facts: Annotated[list[Key], FEW] = []
    promises: Annotated[list[Promise], FEW] = []
    settled_promises: Annotated[list[Settled], FEW] = []
    turning_points: Annotated[list[TurningPoint], FEW] = []
    tags: Annotated[list[Annotated[Text, _hint(maxLength=TAG_CHARACTERS)]], FEW] = []
    affinity_change: int = 0


@cache
def with_summary_limit[Notes: SummaryText](schema: type[Notes], characters: int) -> type[Notes]:
    """Bounds the summary's length, or a weak model runs on until it has no tokens left for the rest."""
    return create_model(schema.__name__, __base__=schema, summary=(NonBlank, _hint(maxLength=characters)))


def turns_of(window: Summarize) -> int:
    return max(1, sum(message.role == "user" for message in window.messages))


def summary_characters(window: Summarize) -> int:
    return min(max(window.style.characters_per_turn * turns_of(window), 50), MAX_SUMMARY_CHARACTERS)


def summary_limit(window: Summarize) -> int:
    return max(2 * summary_characters(window), MIN_SUMMARY_LIMIT)


def tags(notes: WindowNotes) -> list[str]:
    return list(dict.fromkeys(tag[:TAG_CHARACTERS] for tag in notes.tags if tag))[:MAX_TAGS]


def max_affinity_change(window: Summarize) -> int:
    """Allows a point a turn, so that the same chat scores alike in windows of any size."""
    return max(turns_of(window), MAX_AFFINITY_CHANGE)


def affinity_change(window: Summarize, notes: WindowNotes) -> int:
    return min(max(notes.affinity_change, -max_affinity_change(window)), max_affinity_change(window))


def revisions(window: Summarize, notes: WindowNotes) -> list[Revision]:
    """Makes one revision for each key, the detail first. The sources of each are the whole window."""
    by_key = {
        key: (kind, fields) for kind, name, fields in _entries(window, notes) if (key := _key(kind, name))
    }
    position, sources = window.messages[-1].position, window.quoted
    return [
        Revision(
            id=new_id(), batch=window.window, key=key, kind=kind, position=position, sources=sources, **fields
        )
        for key, (kind, fields) in by_key.items()
    ]


def _entries(window: Summarize, notes: WindowNotes) -> Iterator[tuple[Kind, str, dict[str, Any]]]:
    """Yields the kind, name and fields of each entry. A later one replaces an earlier one of its key."""
    summary = notes.summary[: max(3 * summary_characters(window), MIN_SUMMARY_LIMIT)]
    yield (
        "detail",
        str(window.first_window),
        {"text": summary, "importance": notes.importance, "turns": turns_of(window)},
    )
    for name in notes.ended_facts[:MAX_ENTRIES]:
        yield "fact", name, {"retired": True}
    for each in notes.settled_promises[:MAX_ENTRIES]:
        yield "promise", each.key, {"status": each.status}

    def with_text(entries: Any) -> Iterator[tuple[Any, dict[str, Any]]]:
        return ((each, {"text": each.text[:ENTRY_CHARACTERS]}) for each in entries[:MAX_ENTRIES] if each.text)

    yield from (("profile", each.key or each.text, text) for each, text in with_text(notes.profile))
    yield from (("speech", each.key or each.text, text) for each, text in with_text(notes.speech))
    for fact, text in with_text(notes.facts):
        situations = fact.matters_when[:SITUATIONS_CHARACTERS] or None
        yield (
            "fact",
            fact.key or fact.text,
            text | {"importance": fact.importance, "matters_when": situations},
        )
    for promise, text in with_text(notes.promises):
        yield (
            "promise",
            promise.key or promise.text,
            text | {"status": promise.status, "due": _day(promise.due)},
        )
    for point, text in with_text(notes.turning_points):
        # A second quarrel is another turning point, so the window is part of the key.
        name = (
            (point.key or point.text).removeprefix("turning_point:").removeprefix(f"{window.first_window}_")
        )
        yield "turning_point", f"{window.first_window}_{name}", text | {"importance": point.importance}


def _key(kind: Kind, name: str) -> str | None:
    slug = re.sub(r"[^\w-]+", "_", name.lower().removeprefix(f"{kind}:")).strip("_")[:KEY_CHARACTERS]
    return f"{kind}:{slug}" if slug else None


def _day(text: str | None) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat((text or "").strip()[:10])
    return None
