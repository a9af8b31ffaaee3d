"""A spec names an embedder: `local`, `gemini[:ID]` or `openai:ID`."""

from gieok_models.settings import ModelSettings
from gieok_retriever.embedders.interface import Embedder
from gieok_runtime.starting import CannotStart
lazy from gieok_retriever.embedders.gemini import GeminiEmbedder
lazy from gieok_retriever.embedders.local import LocalEmbedder
lazy from gieok_retriever.embedders.openai_compatible import OpenAIEmbedder

DEFAULT_GEMINI = "gemini-embedding-2"


def open_embedder(spec: str, settings: ModelSettings) -> Embedder:
    """Opens the embedder that a spec names. Only that one is imported, to save time and memory."""
    provider, _, model = (part.strip() for part in spec.partition(":"))
    match provider.lower():
        case "local" if not model:
            return LocalEmbedder()
        case "gemini":
            if not settings.gemini_api_key:
                raise CannotStart("The gemini embedder needs GEMINI_API_KEY.")

            return GeminiEmbedder(model or DEFAULT_GEMINI, settings.gemini_api_key, settings.gemini_base_url)
        case "openai" if model:
            if not (settings.openai_base_url or settings.openai_api_key):
                raise CannotStart("The openai embedder needs OPENAI_BASE_URL, OPENAI_API_KEY or both.")

            return OpenAIEmbedder(model, settings.openai_api_key, settings.openai_url)
    raise CannotStart(f"GIEOK_EMBEDDER: {spec!r} is not an embedder: use local, gemini[:ID] or openai:ID.")
