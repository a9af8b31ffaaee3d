"""These settings say where the models are, and how long to wait for them."""

from typing import Annotated

from pydantic import Field, StringConstraints
from pydantic_settings import BaseSettings, SettingsConfigDict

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
    local_model_url: Url | None = Field(None, repr=False)
    local_model_key: Key | None = Field(None, repr=False)
    model_first_token_seconds: float = Field(120, gt=0)
    """This limits the wait for the first word or thought, retries included."""
    model_between_tokens_seconds: float = Field(60, gt=0)
    model_answer_seconds: float = Field(600, gt=0)
    """This limits a whole answer, so that a model which never stops cannot block a conversation."""
    model_retry_seconds: tuple[float, ...] = (0.25, 1)
    """These are the delays between attempts. Nothing is retried once part of the reply is out."""
    local_model_patience: float = Field(5, ge=1)
    """This multiplies the three timeouts for `local`, since a CPU needs minutes for a long prompt."""

    @property
    def openai_url(self) -> str:
        """Return OpenAI's address by default. The SDK would use an empty OPENAI_BASE_URL as it is."""
        return self.openai_base_url or "https://api.openai.com/v1"
