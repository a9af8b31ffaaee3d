"""Defines what a model is asked to write about a window.

The schema is lenient and the limits are applied afterwards: an answer that is a little off is still of use.
"""

from contextlib import suppress
from functools import cache
from math import isfinite
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    create_model,
    field_validator,
    model_validator,
)

from gieok_contracts.memory import DEFAULT_IMPORTANCE, Party, PromiseStatus
from gieok_models.excerpts import one_line

ENTRY_CHARACTERS, KEY_CHARACTERS, PHRASE_CHARACTERS = 400, 60, 120
SITUATIONS_CHARACTERS, TITLE_CHARACTERS = 160, 40
MAX_TAGS, TAG_CHARACTERS = 12, 40
CHOICES, NO_CHOICE = ("status", "unknown_to"), ("", "null", "none")


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("is blank")
    return text


def _joined(value: Any) -> Any:
    """A model may give a list where a phrase such as "rooftop, ladder" is wanted."""
    return (
        ", ".join(value)
        if isinstance(value, list) and all(isinstance(each, str) for each in value)
        else value
    )


def _rounded(value: Any) -> Any:
    return round(value) if isinstance(value, float) and isfinite(value) else value


def _hint(description: str | None = None, **bounds: int) -> Any:
    """Gives the model bounds in the schema. An answer that breaks them is still accepted."""
    return Field(description=description, json_schema_extra={**bounds})


Text = Annotated[str, BeforeValidator(_joined), AfterValidator(one_line)]
Whole = Annotated[int, BeforeValidator(_rounded)]
NonBlank = Annotated[Text, AfterValidator(_not_blank)]
Day = Annotated[str, _hint(maxLength=len("YYYY-MM-DD"))]
Key = Annotated[Text, _hint("The topic in English snake_case, never the value", maxLength=KEY_CHARACTERS)]
Sentence = Annotated[Text, _hint(maxLength=ENTRY_CHARACTERS)]
Phrase = Annotated[Text, _hint(maxLength=PHRASE_CHARACTERS)]
Importance = Annotated[
    Whole, AfterValidator(lambda value: min(max(value, 1), 10)), _hint(minimum=1, maximum=10)
]
Level = Annotated[Whole, AfterValidator(lambda value: min(max(value, 1), 5)), _hint(minimum=1, maximum=5)]
FEW, MANY = _hint(maxItems=8), _hint(maxItems=30)


class Lenient(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: Any) -> Any:
        """A model that no schema binds writes null for any default, and a choice in any case."""
        if not isinstance(given, dict):
            return given
        chosen = {name: given[name].strip().lower() for name in CHOICES if isinstance(given.get(name), str)}
        nothing = {name for name, value in chosen.items() if value in NO_CHOICE}
        return {
            name: value
            for name, value in (given | chosen).items()
            if value is not None and name not in nothing
        }


class Entry(Lenient):
    key: Key
    text: Sentence


class Speech(Entry):
    in_company: bool = False


class TurningPoint(Entry):
    title: Annotated[Text, _hint(maxLength=TITLE_CHARACTERS)] | None = None
    importance: Importance = DEFAULT_IMPORTANCE
    affinity_level: Level | None = None


class Fact(Entry):
    importance: Importance = DEFAULT_IMPORTANCE
    adds: bool = False
    unknown_to: Party | None = None
    until: Phrase | None = None
    matters_when: Annotated[Text, _hint(maxLength=SITUATIONS_CHARACTERS)] = ""


class Promise(Entry):
    when: Phrase | None = None
    due: Day | None = Field(None, description="YYYY-MM-DD, or null")
    status: PromiseStatus = "pending"


class Settled(Lenient):
    key: Key
    status: Literal["kept", "cancelled", "lapsed"]


class Scene(Lenient):
    own_calendar: bool = False
    date: Phrase | None = None
    place: Phrase | None = None
    present: Phrase | None = None
    carried: Phrase | None = None


class SummaryText(BaseModel):
    summary: NonBlank


class WindowNotes(SummaryText):
    importance: Importance = DEFAULT_IMPORTANCE
    scene: Scene | None = None
    directions: Annotated[list[Entry], FEW] = []
    ended_directions: Annotated[list[Key], FEW] = []
    profile: Annotated[list[Entry], FEW] = []
    speech: Annotated[list[Speech], FEW] = []
    facts: Annotated[list[Fact], MANY] = []
    ended_facts: Annotated[list[Key], FEW] = []
    promises: Annotated[list[Promise], FEW] = []
    settled_promises: Annotated[list[Settled], FEW] = []
    turning_points: Annotated[list[TurningPoint], FEW] = []
    tags: Annotated[list[Annotated[Text, _hint(maxLength=TAG_CHARACTERS)]], FEW] = []
    affinity_change: Whole = 0

    @field_validator("*", mode="wrap")
    @classmethod
    def _keep_what_is_good(
        cls, value: Any, validate: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> Any:
        """A bad entry costs that entry, and a bad field that field. Only the summary must be there."""
        field = cls.model_fields[info.field_name or ""]
        if field.is_required():
            return validate(value)
        with suppress(ValidationError):
            return validate(value)
        if field.default != []:
            return field.default
        kept = []
        for entry in value if isinstance(value, list) else [value]:
            with suppress(ValidationError):
                kept += validate([entry])
        return kept


@cache
def with_summary_limit[Notes: SummaryText](schema: type[Notes], characters: int) -> type[Notes]:
    """Bounds the summary's length, or a weak model runs on until it has no tokens left for the rest."""
    return create_model(schema.__name__, __base__=schema, summary=(NonBlank, _hint(maxLength=characters)))


def tags(notes: WindowNotes) -> list[str]:
    return list(dict.fromkeys(tag[:TAG_CHARACTERS] for tag in notes.tags if tag))[:MAX_TAGS]
