"""A spec names an embedder: `local`, `gemini[:ID]` or `openai:ID`."""

from gieok_models.access import Access, access_to, key_in
from gieok_models.specs import Spec
from gieok_retriever.embedders.interface import Embedder
from gieok_retriever.settings import EmbedderSettings
from gieok_runtime.starting import CannotStart
lazy from gieok_retriever.embedders.gemini import GeminiEmbedder
lazy from gieok_retriever.embedders.local import LocalEmbedder
lazy from gieok_retriever.embedders.openai_compatible import OpenAIEmbedder

DEFAULT_GEMINI = "gemini-embedding-2"


def open_embedder(spec: str, settings: EmbedderSettings) -> Embedder:
    """Opens the embedder that a spec names. Only that one is imported, to save time and memory."""
    provider, _, model = (part.strip() for part in spec.partition(":"))
    match provider.lower():
        case "local" if not model:
            return LocalEmbedder()
        case "gemini":
            model = model or DEFAULT_GEMINI
            return GeminiEmbedder(model, _access(Spec("gemini", model), settings))
        case "openai" if model:
            return OpenAIEmbedder(model, _access(Spec("openai", model), settings))
    raise CannotStart(f"GIEOK_EMBEDDER: {spec!r} is not an embedder: use local, gemini[:ID] or openai:ID.")


def _access(spec: Spec, settings: EmbedderSettings) -> Access:
    try:
        return access_to(spec, settings, settings.embedder_base_url, key_in(settings.embedder_key_variable))
    except ValueError as error:
        raise CannotStart(f"GIEOK_EMBEDDER: {error}") from error
