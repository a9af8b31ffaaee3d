"""Converts between a card's fields and a character's."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from gieok_gateway.base.files.documents import Json, list_of, mapping, text_of
from gieok_gateway.base.files.report import Report
from gieok_gateway.catalog.characters.macros import Macros, unsupported
from gieok_gateway.catalog.characters.schemas import CharacterDetail, CharacterDraft, Profile
from gieok_gateway.catalog.characters.sheet import EXAMPLE_TOKENS, SHEET_TOKENS, sections_of, sheet_of
from gieok_gateway.catalog.lore.parsing import UNFILLED
from gieok_gateway.features.card_files.containers import EMBEDDED, assets_of, main_icon
from gieok_gateway.features.card_files.kinds import CARD_FIELDS
from gieok_runtime.problems import Invalid

V2, V3 = "chara_card_v2", "chara_card_v3"
OURS = "gieok"
"""This extension holds what a card has no field for."""
V1_FIELDS = ("name", "description", "personality", "scenario", "first_mes", "mes_example")
TEXTS = (*V1_FIELDS, "system_prompt", "post_history_instructions", "nickname")
RENAMED = {"first_mes": "greeting", "mes_example": "examples"}
PYGMALION = {
    "name": "char_name",
    "description": "char_persona",
    "scenario": "world_scenario",
    "first_mes": "char_greeting",
    "mes_example": "example_dialogue",
}
MANDATORY: Json = {"creator_notes": "", "tags": [], "creator": "", "character_version": ""}
# What describes the card or its place in an app, and would not change a chat anywhere.
DESCRIPTIVE = {
    *MANDATORY,
    *("spec", "spec_version", "data", "extensions", "assets", "character_book", "alternate_greetings"),
    *("creator_notes_multilingual", "source", "creation_date", "modification_date", "create_date"),
    *("avatar", "chat", "fav", "talkativeness", "creatorcomment", "depth_prompt", "world", OURS),
}


def fields_of(card: Json) -> Json:
    """Returns a card's fields.

    V1 has them at the top. Later versions may repeat them there, but `data` wins.
    """
    old = {name: card[alias] for name, alias in PYGMALION.items() if alias in card}
    return (
        old | card | {name: value for name, value in mapping(card.get("data")).items() if value is not None}
    )


def read_card(card: Json, report: Report) -> CharacterDraft:
    fields = fields_of(card)
    if not fields.keys() & {*CARD_FIELDS, "spec"}:
        raise Invalid("This JSON is not a character card: it has no spec, description or first_mes.")
    if card.get("data") is not None and not isinstance(card["data"], dict):
        raise Invalid("The card's data must be an object.")
    extensions = mapping(fields.get("extensions"))
    texts = {RENAMED.get(name, name): text_of(fields.get(name), f"The card's {name}") for name in TEXTS}
    note = mapping(extensions.get("depth_prompt")).get("prompt")
    texts["character_note"] = text_of(note, "The card's depth_prompt")
    greetings = fields.get("alternate_greetings")
    greetings = [greetings] if isinstance(greetings, str) else list_of(greetings, "alternate_greetings")
    greetings = [text_of(each, "Each of alternate_greetings") for each in greetings]
    try:
        draft = CharacterDraft.model_validate(
            {
                **{name: text for name, text in texts.items() if name != "personality"},
                "profile": {"personality": texts["personality"]},
                "alternate_greetings": greetings,
            }
        )
    except ValidationError as error:
        first = error.errors()[0]
        name = next(str(each) for each in reversed(first["loc"]) if isinstance(each, str))
        name = {ours: theirs for theirs, ours in RENAMED.items()}.get(name, name)
        raise Invalid(f"The card's {name}: {first['msg'].removeprefix('Value error, ')}.") from error
    if macros := [macro for text in (*texts.values(), *greetings) for macro in unsupported(text)]:
        report.note(UNFILLED, *macros)
    draft = _restored(draft, mapping(extensions.get(OURS)))
    _review(draft, fields, report)
    return draft


def write_card(character: CharacterDetail, imported: Json | None, book: Json | None) -> Json:
    """Writes the character's present texts over the card that it came from, if there was one."""
    card = deepcopy(imported or {"spec": V3, "spec_version": "3.0", "data": {"group_only_greetings": []}})
    fields, data = fields_of(card), mapping(card.get("data"))
    now = character.model_dump() | {
        "description": character.description + _appendix(character.profile),
        "personality": character.profile.personality,
    }
    for name in (*TEXTS, "alternate_greetings"):
        if (value := now[RENAMED.get(name, name)]) or name != "nickname" or name in data:
            data[name] = value
        for repeated in {name, PYGMALION.get(name, name)} & card.keys():
            card[repeated] = value if fields[name] != value else card[repeated]
    data |= {name: fields.get(name, empty) for name, empty in deepcopy(MANDATORY).items() if name not in data}
    data["extensions"] = _extensions(character, mapping(fields.get("extensions")))
    if book is not None:
        data["character_book"] = {"extensions": {}, **book}
    if not str(card.get("spec")).startswith("chara_card"):
        card |= {"spec": V2, "spec_version": "2.0"}
    card["data"] = data
    if assets := assets_of(card):
        data["assets"] = _portable(assets)
    return card


def _extensions(character: CharacterDetail, extensions: Json) -> Json:
    extensions = {name: value for name, value in extensions.items() if name != OURS}
    note = mapping(extensions.get("depth_prompt"))
    if character.character_note != (note.get("prompt") or ""):
        extensions["depth_prompt"] = {
            "depth": 4,
            "role": "system",
            **note,
            "prompt": character.character_note,
        }
    ours = {
        "tagline": character.tagline,
        "audience": character.audience != "all" and character.audience,
        "profile": character.profile.model_dump(exclude={"personality"}, exclude_defaults=True),
    }
    return extensions | ({OURS: said} if (said := {key: each for key, each in ours.items() if each}) else {})


def _appendix(profile: Profile) -> str:
    """Other programs read only the description, so the rest of the profile is written there too."""
    sections = sections_of(profile.model_copy(update={"personality": ""}))
    return "".join(f"\n\n## {name}\n{text}" for name, text in sections.items() if text)


def _restored(draft: CharacterDraft, ours: Json) -> CharacterDraft:
    """A description that another program has changed since stays whole, and stands for the profile."""
    with suppress(ValidationError):
        said: dict[str, Any] = {name: ours[name] for name in ("tagline", "audience") if name in ours}
        profile = Profile(**mapping(ours.get("profile")) | {"personality": draft.profile.personality})
        if draft.description.endswith(appendix := _appendix(profile)):
            said |= {"profile": profile, "description": draft.description.removesuffix(appendix)}
        return CharacterDraft(**dict(draft) | said)
    return draft


def _portable(assets: list[Json]) -> list[Json]:
    """Drops references to files that stayed in the archive, since a dangling address fails other programs."""
    icon = main_icon(assets)
    if icon and str(icon.get("uri")).startswith(EMBEDDED):
        icon["uri"] = "ccdefault:"
    return [each for each in assets if not str(each.get("uri")).startswith(EMBEDDED)]


def _review(draft: CharacterDraft, fields: Json, report: Report) -> None:
    extensions = mapping(fields.get("extensions"))
    if fields.get("spec") not in (None, V2, V3):
        report.note("The card's spec is unknown, so it was read as V3")
    understood = {*TEXTS, *PYGMALION.values(), *DESCRIPTIVE}
    if unused := [name for name, value in (fields | extensions).items() if value and name not in understood]:
        report.note("These fields are kept for export, but have no effect, and no script is run", *unused)
    if extensions.get("world") and not fields.get("character_book"):
        report.note("The card names a lorebook that it does not hold", str(extensions["world"]))
    sheet = sheet_of(draft, Macros(draft.nickname or draft.name, "User"))
    if sheet.shortened:
        report.note(
            f"A prompt holds {SHEET_TOKENS:,} tokens of a character, so its longest texts are cut short"
        )
    if sheet.examples_left_out:
        report.note(f"A prompt holds {EXAMPLE_TOKENS:,} tokens of example dialogue, and this card has more")
