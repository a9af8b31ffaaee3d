"""These settings say where the models are, and how long to wait for them."""

from typing import Annotated

from pydantic import Field, StringConstraints
from pydantic_settings import BaseSettings, SettingsConfigDict

from gieok_contracts.models import Endpoint, Rates, Tokens

Url = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^https?://[^\s/]\S*$")]
Key = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[ -~]*$")]


class ModelSettings(BaseSettings):
    """A service mixes this into its settings, and adds its own field for which model to use."""

    model_config = SettingsConfigDict(
        env_prefix="GIEOK_", env_ignore_empty=True, validate_by_name=True, hide_input_in_errors=True
    )

    gemini_api_key: Key | None = Field(None, validation_alias="GEMINI_API_KEY", repr=False)
    gemini_base_url: Url | None = Field(None, validation_alias="GOOGLE_GEMINI_BASE_URL", repr=False)
    openai_base_url: Url | None = Field(None, validation_alias="OPENAI_BASE_URL", repr=False)
    openai_api_key: Key | None = Field(None, validation_alias="OPENAI_API_KEY", repr=False)
    vertex_api_key: Key | None = Field(None, validation_alias="VERTEX_API_KEY", repr=False)
    vertex_base_url: Url | None = Field(None, validation_alias="GOOGLE_VERTEX_BASE_URL", repr=False)
    vertex_project: str | None = Field(None, validation_alias="GOOGLE_CLOUD_PROJECT")
    vertex_location: str = Field("global", validation_alias="GOOGLE_CLOUD_LOCATION", pattern=r"^[a-z0-9-]+$")
    local_model_url: Url | None = Field(None, repr=False)
    local_model_key: Key | None = Field(None, repr=False)
    context_tokens: Tokens | None = None
    """This is the context of GIEOK_MODEL. Unset, it is learned from the server."""
    model_cost: Rates | None = None
    """GIEOK_MODEL's tokens cost this much."""
    max_input_tokens: Tokens = 40_000
    """No prompt is longer than this, unless its model has a cap of its own."""
    model_first_token_seconds: float = Field(120, gt=0)
    """This limits the wait for the first word or thought, retries included."""
    model_between_tokens_seconds: float = Field(60, gt=0)
    model_answer_seconds: float = Field(600, gt=0)
    """This limits a whole answer, so that a model which never stops cannot block a conversation."""
    model_retry_seconds: tuple[float, ...] = (0.25, 1)
    """These are the delays between attempts. Nothing is retried once part of the reply is out."""
    model_pause_seconds: float = Field(15, ge=0)
    """A model that keeps failing is passed over for this long, if it has a fallback."""
    local_model_patience: float = Field(5, ge=1)
    """This multiplies the three timeouts for `local`, since a CPU needs minutes for a long prompt."""

    def endpoint_of(self, spec: str) -> Endpoint:
        """Return the endpoint of GIEOK_MODEL, whose spec this is."""
        return Endpoint(spec=spec, context_tokens=self.context_tokens, cost=self.model_cost)
