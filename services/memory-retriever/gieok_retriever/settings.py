from pydantic import Field

from gieok_models.settings import ModelSettings
from gieok_runtime.settings import ServiceSettings


class Settings(ServiceSettings, ModelSettings):
    embedder: str = "local"
    """`local`, `gemini[:ID]` or `openai:ID`."""
    embedder_query_seconds: float = Field(0.6, gt=0)
    """How long a recall waits for its query's vector before it goes on with keywords alone."""
    recall_cache_megabytes: int = Field(256, ge=0)
