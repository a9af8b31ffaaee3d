"""Prepares a character's sheet for a prompt: its own texts, with macros filled and within a budget."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from gieok_gateway.catalog.characters.macros import Macros
from gieok_gateway.catalog.characters.schemas import Character, CharacterDraft, Profile
from gieok_models.excerpts import clip, fair_share
from gieok_models.tokens import estimate_tokens

SHEET_TOKENS = 16_000
EXAMPLE_TOKENS = 2_000
HEADING_TOKENS, MIN_EXAMPLE_TOKENS = 4, 50
START = re.compile("<START>", re.IGNORECASE)


@dataclass(frozen=True)
class Sheet:
    system_prompt: str
    description: str
    sections: Mapping[str, str]
    examples: list[str]
    character_note: str
    post_history_instructions: str
    shortened: bool
    examples_left_out: bool

    @property
    def tokens(self) -> int:
        """This counts all but the examples."""
        own = self.system_prompt, self.description, self.character_note, self.post_history_instructions
        return sum(map(estimate_tokens, (*own, *self.sections.values())))

    @property
    def example_tokens(self) -> int:
        return sum(estimate_tokens(each) + HEADING_TOKENS for each in self.examples)


def sections_of(profile: Profile) -> dict[str, str]:
    return {
        "Personality": profile.personality,
        "Backstory": profile.backstory,
        "Traits": ", ".join(profile.traits),
        "Motivation": profile.motivation,
        "Flaw": profile.flaw,
        "Speech style": profile.speech_style,
        "Limits": profile.safety_rules,
    }


def sheet_of(
    character: Character | CharacterDraft,
    macros: Macros,
    tokens: int = SHEET_TOKENS,
    example_tokens: int = EXAMPLE_TOKENS,
) -> Sheet:
    """Over the budget, the longest texts are cut to the same length."""
    sections = {**sections_of(character.profile), "Scenario": character.scenario}
    own = character.system_prompt, character.description, character.character_note
    written = [*own, character.post_history_instructions, *sections.values()]
    # Cut roughly first, so that a turn never fills far more than it can show.
    whole = [macros.fill(text) for text in _within(written, 3 * SHEET_TOKENS)]
    system_prompt, description, note, closing, *rest = told = _within(whole, tokens)
    dialogues = [text for each in START.split(macros.fill(character.examples)) if (text := each.strip())]
    examples = _fitting(dialogues, example_tokens)
    return Sheet(
        system_prompt,
        description,
        dict(zip(sections, rest, strict=True)),
        examples,
        note,
        closing,
        shortened=told != whole,
        examples_left_out=examples != dialogues,
    )


def _within(texts: list[str], tokens: int) -> list[str]:
    longest = fair_share([estimate_tokens(text) for text in texts], tokens)
    return [text and clip(text, longest) for text in texts]


def _fitting(dialogues: list[str], tokens: int) -> list[str]:
    room, kept = tokens, []
    for dialogue in dialogues:
        if (cost := estimate_tokens(dialogue) + HEADING_TOKENS) <= room:
            kept.append(dialogue)
            room -= cost
    return kept or [
        clip(each, tokens - HEADING_TOKENS) for each in dialogues[:1] if tokens >= MIN_EXAMPLE_TOKENS
    ]
