"""Reads the service's settings from the environment."""

from pydantic import Field

from gieok_models.settings import ModelSettings, Url
from gieok_runtime.settings import ServiceSettings


class EmbedderSettings(ModelSettings):
    embedder_base_url: Url | None = Field(None, repr=False)
    """The embedder is on this server, if that is not the one that its provider's settings name."""
    embedder_key_variable: str | None = None


class Settings(ServiceSettings, EmbedderSettings):
    embedder: str = "local"
    """It is `local`, `gemini[:ID]` or `openai:ID`."""
    embedder_query_seconds: float = Field(0.6, gt=0)
    """A recall waits this long for its query's vector, and then goes on with keywords alone."""
    recall_cache_megabytes: int = Field(256, ge=0)
