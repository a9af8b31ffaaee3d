"""Reads the service's settings from the environment."""

from typing import Self

from pydantic import Field, model_validator

from gieok_models.settings import ModelSettings
from gieok_models.specs import parse_spec
from gieok_runtime.settings import ServiceSettings


class Settings(ServiceSettings, ModelSettings):
    model: str = ""
    summary_model: str = ""
    """This is the spec of the free model that writes memory, if that is not `model`."""
    summary_slots: int | None = Field(None, ge=1)
    """This many jobs run at once: by default 16, or 1 with a local model. Imports and redos get half."""
    summary_retry_seconds: tuple[float, ...] = (1, 4)
    """Attempts at a window are this far apart. After the last one, the window gets quotations."""
    summary_redo_seconds: float = Field(60, gt=0)
    """A window with quotations is redone after this long. The wait grows fourfold, up to a day."""
    lease_seconds: float = Field(15, ge=2)

    @property
    def spec(self) -> str:
        return self.summary_model or self.model

    @property
    def slots(self) -> int:
        return self.summary_slots or (1 if parse_spec(self.spec).provider == "local" else 16)

    @model_validator(mode="after")
    def _has_a_model(self) -> Self:
        if not self.spec:
            raise ValueError("GIEOK_MODEL is not set")
        return self
