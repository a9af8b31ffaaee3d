"""Decides what others read of a character whose author does not show its definition."""

from gieok_gateway.catalog.characters.macros import without_comments
from gieok_gateway.catalog.characters.schemas import CharacterDetail, CharacterSummary, Profile

PUBLIC_FIELDS = {*CharacterSummary.model_fields, "nickname", "show_definition", "lore_entries"}


def public_part(character: CharacterDetail, *, imported: bool) -> CharacterDetail:
    """Keeps what introduces the character and what every chat opens with. All other texts are empty.

    A card has no field for a backstory, so the description of an imported character is its definition.
    """
    return CharacterDetail(
        **character.model_dump(include=PUBLIC_FIELDS),
        description="" if imported else without_comments(character.description),
        greeting=without_comments(character.greeting),
        alternate_greetings=[without_comments(each) for each in character.alternate_greetings],
        profile=Profile(traits=character.profile.traits),
        scenario="",
        examples="",
        system_prompt="",
        character_note="",
        post_history_instructions="",
    )
