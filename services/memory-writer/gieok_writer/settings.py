"""Reads the service's settings from the environment."""

from typing import Self

from pydantic import Field, model_validator

from gieok_contracts.models import Endpoint, Rates, Tokens
from gieok_models.settings import ModelSettings, Url
from gieok_models.specs import parse_spec
from gieok_runtime.settings import ServiceSettings


class Settings(ServiceSettings, ModelSettings):
    model: str = ""
    summary_model: str = ""
    """This is the spec of the free model that writes memory, if that is not `model`."""
    summary_base_url: Url | None = Field(None, repr=False)
    """That model is on this server, if that is not the one that its provider's settings name."""
    summary_key_variable: str | None = None
    summary_context_tokens: Tokens | None = None
    summary_cost: Rates | None = None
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
    def endpoint(self) -> Endpoint:
        """Unless memory has a model or a server of its own, GIEOK_MODEL's context and rates apply."""
        shared = self.spec == self.model and not self.summary_base_url
        return Endpoint(
            spec=self.spec,
            base_url=self.summary_base_url,
            key_variable=self.summary_key_variable,
            context_tokens=self.summary_context_tokens or (self.context_tokens if shared else None),
            cost=self.summary_cost or (self.model_cost if shared else None),
        )

    @property
    def slots(self) -> int:
        return self.summary_slots or (1 if parse_spec(self.spec).provider == "local" else 16)

    @model_validator(mode="after")
    def _has_a_model(self) -> Self:
        if not self.spec:
            raise ValueError("GIEOK_MODEL is not set")
        return self
