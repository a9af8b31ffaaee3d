from typing import Any, Literal
from uuid import UUID

from pydantic import Field

from gieok_gateway.base.api import Answer, Body, LongText, Name, ShortText
from gieok_gateway.catalog.models.schemas import FREE_MODEL

Growth = Literal["slow", "normal", "fast"]


class ChatSettings(Body):
    persona_id: UUID | None = None
    start_affinity_level: int = Field(1, ge=1, le=5)
    growth_preset: Growth = "normal"
    affinity: bool = Field(True, description="Whether the character is told how fond of you it is.")
    real_clock: bool = Field(True, description="Whether the character is told real dates and times.")
    summary_interval: int = Field(5, ge=5, le=100, description="Turns between summaries.")
    characters_per_turn: int = Field(35, ge=10, le=200, description="How long a summary is.")
    guideline: ShortText = Field("", description="What summaries should pay attention to.")
    summary_model: Name = FREE_MODEL


class SettingsInForce(Answer):
    chosen: dict[str, Any]
    """These settings were made at this level."""
    effective: ChatSettings
    summary_price: int | None
    """This was the summary model's price when it was chosen. While it is higher, the free model stands in."""


class PersonaDraft(Body):
    name: Name
    description: LongText = ""


class Persona(Answer):
    id: UUID
    name: str
    description: str
