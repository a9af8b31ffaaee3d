"""Decides which address a model is called at, and with which key. A key goes only where it was meant to."""

import os
from dataclasses import dataclass, field

from gieok_contracts.models import KEY_PREFIX
from gieok_models.settings import ModelSettings
from gieok_models.specs import Spec

OPENAI_URL = "https://api.openai.com/v1"
NO_KEY = "none"
"""Given no key at all, an SDK would send the environment's."""


@dataclass(frozen=True)
class Access:
    url: str | None
    key: str | None = field(repr=False)
    project: str | None = None
    """With a project and no key, Vertex AI uses Google's default credentials."""
    location: str | None = None
    is_own: bool = False
    """True if the model has an address of its own, which must get nothing from the environment."""


def key_in(variable: str | None) -> str | None:
    """Read a model's key from the environment."""
    if variable is None:
        return None
    if not variable.startswith(KEY_PREFIX):
        raise ValueError(f"The name of a key's variable must begin with {KEY_PREFIX}.")
    if not (key := os.environ.get(variable, "").strip()):
        raise ValueError(f"{variable} is not set. Put the key in it, and restart the services.")
    if not (key.isascii() and key.isprintable()):
        raise ValueError(f"{variable} holds a character that no key has.")
    return key


def access_to(spec: Spec, settings: ModelSettings, url: str | None = None, key: str | None = None) -> Access:
    """A model with a `url` of its own gets only its own `key`. Any other falls back on the settings."""
    if url:
        return Access(url, key or NO_KEY, is_own=True)
    match spec.provider:
        case "gemini":
            access, needs = Access(settings.gemini_base_url, key or settings.gemini_api_key), "GEMINI_API_KEY"
            usable = bool(access.key)
        case "vertex":
            key = key or settings.vertex_api_key
            where = (None, None) if key else (settings.vertex_project, settings.vertex_location)
            access, needs = (
                Access(settings.vertex_base_url, key, *where),
                "GOOGLE_CLOUD_PROJECT or VERTEX_API_KEY",
            )
            usable = bool(access.key or access.project)
        case "local":
            access = Access(settings.local_model_url, key or settings.local_model_key or NO_KEY)
            usable, needs = bool(access.url), "`gieok up`, or a llama-server at GIEOK_LOCAL_MODEL_URL"
        case _:
            key = key or settings.openai_api_key
            access = Access(settings.openai_base_url or OPENAI_URL, key or NO_KEY)
            usable, needs = bool(key or settings.openai_base_url), "OPENAI_BASE_URL, OPENAI_API_KEY or both"
    if not usable:
        raise ValueError(f"The model {spec.name} needs {needs}.")
    return access
