from typing import Self

from pydantic import Field, model_validator

from gieok_models.settings import ModelSettings
from gieok_models.specs import parse_spec
from gieok_runtime.settings import ServiceSettings


class Settings(ServiceSettings, ModelSettings):
    model: str = ""
    summary_model: str = ""
    """The spec of the free model that writes memory, if it is not `model`."""
    summary_slots: int | None = Field(None, ge=1)
    """Jobs at once: 16, or 1 with a local model. Imports and redone windows get half of them."""
    summary_retry_seconds: tuple[float, ...] = (1, 4)
    """The delays between attempts at a window. After the last it gets quotations for now."""
    summary_redo_seconds: float = Field(60, gt=0)
    """Until a model is asked again about such a window. The wait grows fourfold each time, up to a day."""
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
