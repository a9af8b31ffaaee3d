"""A spec names a model: `gemini[:ID]`, `openai:ID`, `local[:FILE]` or `none`."""

from dataclasses import dataclass
from typing import Literal

# Each SDK takes a second or two to import, so only the adapter in use is loaded.
lazy from gieok_models.checked import CheckedModel, Timeouts
lazy from gieok_models.gemini import Gemini
lazy from gieok_models.interface import Model
lazy from gieok_models.openai_compatible import OpenAICompatible
lazy from gieok_models.settings import ModelSettings

DEFAULT_GEMINI = "gemini-3.8-flash"


@dataclass(frozen=True)
class Spec:
    provider: Literal["gemini", "openai", "local", "none"]
    id: str | None = None
    """This is None for `none`, and for the default local model."""

    def __str__(self) -> str:
        return f"{self.provider}:{self.id}" if self.id else self.provider


def parse_spec(text: str) -> Spec:
    provider, _, rest = text.partition(":")
    match provider.strip().lower(), rest.strip() or None:
        case "gemini", name:
            return Spec("gemini", name or DEFAULT_GEMINI)
        case "openai", None:
            raise ValueError("An OpenAI-compatible model needs its id, as in openai:ID.")
        case "openai", name:
            return Spec("openai", name)
        case "local", name:
            return Spec("local", name)
        case "none", None:
            return Spec("none")
    raise ValueError(f"{text!r} is not a model: use gemini[:ID], openai:ID, local[:FILE] or none.")


def open_model(spec: str, settings: ModelSettings) -> Model | None:
    """Return the model that `spec` names, or None for `none`."""
    parsed = parse_spec(spec)
    if parsed.provider == "none":
        return None

    if parsed.provider == "gemini":
        if not settings.gemini_api_key:
            raise ValueError(f"The model {parsed} needs GEMINI_API_KEY.")
        gemini = Gemini(parsed.id or DEFAULT_GEMINI, settings.gemini_api_key, settings.gemini_base_url)
        return CheckedModel(str(parsed), gemini, Timeouts.of(settings))

    if parsed.provider == "local":
        if not settings.local_model_url:
            raise ValueError("A local model needs `gieok up`, or a llama-server at GIEOK_LOCAL_MODEL_URL.")
        # The id may be a path on the operator's disk, and users see a model's name.
        name, model_id, url, key = "local", "local", settings.local_model_url, settings.local_model_key
        timeouts = Timeouts.of(settings, times=settings.local_model_patience)
    else:
        if not (settings.openai_base_url or settings.openai_api_key):
            raise ValueError(f"The model {parsed} needs OPENAI_BASE_URL, OPENAI_API_KEY or both.")
        name, model_id, key = str(parsed), parsed.id or "", settings.openai_api_key
        url, timeouts = settings.openai_url, Timeouts.of(settings)
    return CheckedModel(name, OpenAICompatible(model_id, key, url), timeouts)
