"""A conversation's context is its character, persona, settings and timeline, loaded in one query."""

from dataclasses import dataclass, field
from uuid import UUID
from zoneinfo import ZoneInfo

from gieok_contracts.words import Fingerprint, of_names
from gieok_gateway.base.accounts.schemas import User
from gieok_gateway.catalog.characters.macros import Macros
from gieok_gateway.catalog.characters.schemas import Character
from gieok_gateway.catalog.lore.selection import Lorebook
from gieok_gateway.catalog.models.schemas import ModelChoice, SummaryModel
from gieok_gateway.catalog.preferences.schemas import ChatSettings, Persona
from gieok_gateway.story.messages import Message
from gieok_gateway.story.timeline import Timeline


@dataclass(frozen=True)
class ConversationContext:
    user: User
    conversation_id: UUID
    character_id: UUID
    title: str
    timeline: Timeline
    stamp: int
    """The story has stored this many batches of memory."""
    retractions: int
    """Something has been taken back from the story this many times."""
    character: Character | None
    """It is None once its owner has deleted it or made it private."""
    settings: ChatSettings
    persona: Persona | None
    summary_model: SummaryModel | None
    summary_price: int | None = None
    """The user accepted this price for that model."""
    lore: Lorebook = field(default_factory=Lorebook)
    choice: ModelChoice = field(default_factory=ModelChoice)

    @property
    def user_name(self) -> str:
        return self.persona.name if self.persona else self.user.name

    @property
    def character_name(self) -> str:
        return self.character.name if self.character else "Character"

    def speaker_of(self, message: Message) -> str:
        return message.speaker or (self.user_name if message.role == "user" else self.character_name)

    @property
    def macros(self) -> Macros:
        """Forks share their story, and so what `pick` chose."""
        nickname = self.character.nickname if self.character else ""
        return Macros(nickname or self.character_name, self.user_name, str(self.timeline.story_id))

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.user.time_zone)

    @property
    def names(self) -> Fingerprint:
        """Returns the words of the two speakers' names, which say nothing about what a text means."""
        return of_names(self.user_name, self.character_name)

    @property
    def clock(self) -> ZoneInfo | None:
        """Prompts give real dates in this zone. It is None if the user has switched them off."""
        return self.zone if self.settings.real_clock else None
