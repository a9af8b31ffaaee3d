"""What a model is asked to write about a window, and the revisions that code makes of it.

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

ENTRIES, ENTRY_CHARACTERS, KEY_CHARACTERS = 60, 400, 60
TAGS, TAG_CHARACTERS = 12, 40
LONGEST_SUMMARY = 4_000
LEAST_SUMMARY_ROOM = 1_000
MAX_AFFINITY_CHANGE = 5


def _written(text: str) -> str:
    if not text:
        raise ValueError("is blank")
    return text


def _hint(description: str | None = None, **bounds: int) -> Any:
    """Bounds that the model is given, and that its answer is not refused for."""
    return Field(description=description, json_schema_extra={**bounds})


Text = Annotated[str, AfterValidator(one_line)]
Written = Annotated[Text, AfterValidator(_written)]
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


class Fact(Entry):
    importance: Importance = DEFAULT_IMPORTANCE


class Promise(Entry):
    due: Day | None = Field(None, description="YYYY-MM-DD, or null")
    status: PromiseStatus = "pending"


class Settled(BaseModel):
    key: Key
    status: Literal["kept", "cancelled"]


class Retelling(BaseModel):
    summary: Written


class WindowNotes(Retelling):
    importance: Importance = DEFAULT_IMPORTANCE
    profile: Annotated[list[Entry], FEW] = []
    speech: Annotated[list[Entry], FEW] = []
    facts: Annotated[list[Fact], MANY] = []
    ended_facts: Annotated[list[Key], FEW] = []
    promises: Annotated[list[Promise], FEW] = []
    settled_promises: Annotated[list[Settled], FEW] = []
    turning_points: Annotated[list[Fact], FEW] = []
    tags: Annotated[list[Annotated[Text, _hint(maxLength=TAG_CHARACTERS)]], FEW] = []
    affinity_change: int = 0


@cache
def with_room[Notes: Retelling](schema: type[Notes], characters: int) -> type[Notes]:
    """Without an end to its summary, a weak model runs on until it has no tokens left for the rest."""
    return create_model(schema.__name__, __base__=schema, summary=(Written, _hint(maxLength=characters)))


def turns_of(window: Summarize) -> int:
    return max(1, sum(message.role == "user" for message in window.messages))


def summary_characters(window: Summarize) -> int:
    return min(max(window.style.characters_per_turn * turns_of(window), 50), LONGEST_SUMMARY)


def summary_room(window: Summarize) -> int:
    return max(2 * summary_characters(window), LEAST_SUMMARY_ROOM)


def tags(notes: WindowNotes) -> list[str]:
    return list(dict.fromkeys(tag[:TAG_CHARACTERS] for tag in notes.tags if tag))[:TAGS]


def most_affinity(window: Summarize) -> int:
    """A point a turn, so that the same chat scores alike in windows of any size."""
    return max(turns_of(window), MAX_AFFINITY_CHANGE)


def affinity_change(window: Summarize, notes: WindowNotes) -> int:
    return min(max(notes.affinity_change, -most_affinity(window)), most_affinity(window))


def revisions(window: Summarize, notes: WindowNotes) -> list[Revision]:
    """One for each key. Their sources are the whole window, whatever the model would cite."""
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
    """Of two for one key, the later stands."""
    summary = notes.summary[: max(3 * summary_characters(window), LEAST_SUMMARY_ROOM)]
    yield (
        "detail",
        str(window.first_window),
        {"text": summary, "importance": notes.importance, "turns": turns_of(window)},
    )
    for name in notes.ended_facts[:ENTRIES]:
        yield "fact", name, {"retired": True}
    for each in notes.settled_promises[:ENTRIES]:
        yield "promise", each.key, {"status": each.status}

    def written(entries: Any) -> Iterator[tuple[Any, dict[str, Any]]]:
        return ((each, {"text": each.text[:ENTRY_CHARACTERS]}) for each in entries[:ENTRIES] if each.text)

    yield from (("profile", each.key or each.text, text) for each, text in written(notes.profile))
    yield from (("speech", each.key or each.text, text) for each, text in written(notes.speech))
    for fact, text in written(notes.facts):
        yield "fact", fact.key or fact.text, text | {"importance": fact.importance}
    for promise, text in written(notes.promises):
        yield (
            "promise",
            promise.key or promise.text,
            text | {"status": promise.status, "due": _day(promise.due)},
        )
    for point, text in written(notes.turning_points):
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
