from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field

from gieok_gateway.base.api import (
    MAX_VARIANTS,
    MESSAGE_CHARACTERS,
    Answer,
    Body,
    LongText,
    Name,
    ShortText,
    up_to,
)

Audience = Literal["male_oriented", "female_oriented", "all"]
Nickname = Annotated[str, *up_to(200, strip=True)]
Greeting = Annotated[str, *up_to(MESSAGE_CHARACTERS)]


class Profile(Body):
    personality: LongText = ""
    backstory: LongText = ""
    traits: Annotated[list[Name], Field(max_length=50)] = []
    motivation: LongText = ""
    flaw: LongText = ""
    speech_style: LongText = ""
    safety_rules: LongText = ""


class CharacterDraft(Body):
    name: Name
    tagline: ShortText = ""
    description: LongText = ""
    greeting: Greeting = ""
    alternate_greetings: Annotated[list[Greeting], Field(max_length=MAX_VARIANTS - 1)] = []
    nickname: Nickname = Field("", description="What `{{char}}` stands for, if not the name.")
    scenario: LongText = ""
    examples: LongText = Field("", description="Example dialogues, each opened by `<START>`.")
    system_prompt: LongText = Field("", description="It follows the operator's rules, and cannot lift them.")
    character_note: LongText = Field("", description="A reminder just before the user's message.")
    post_history_instructions: LongText = Field("", description="A reminder just after it.")
    profile: Profile = Profile()
    audience: Audience = "all"
    published: bool = False
    show_definition: bool = False
    """If true, others may read its instructions, profile, examples and lore, and export it as a card."""


class CharacterChange(CharacterDraft):
    """Fields that are left out keep their value. A `profile` replaces the whole profile."""

    name: Name = ""


class CharacterSummary(Answer):
    id: UUID
    name: str
    tagline: str
    audience: Audience
    published: bool
    featured: int | None
    """This is its place in the operator's list, from 1."""
    mine: bool
    avatar: str | None
    """It is null without an image, and changes whenever the image does."""


class Character(CharacterSummary):
    """It holds all that a turn needs of a character."""

    description: str
    profile: Profile
    nickname: str
    scenario: str
    examples: str
    system_prompt: str
    character_note: str
    post_history_instructions: str


class CharacterDetail(Character):
    """Unless it is `mine` or has `show_definition`, the texts that only the model is told are empty."""

    show_definition: bool
    greeting: str
    alternate_greetings: list[str]
    lore_entries: int


class Featured(Body):
    character_ids: Annotated[list[UUID], Field(max_length=200)]
