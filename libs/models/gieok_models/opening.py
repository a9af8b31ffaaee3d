"""Opens the model of an endpoint."""

from hashlib import sha256

from gieok_contracts.models import Endpoint
from gieok_models.access import access_to, key_in
from gieok_models.checked import CheckedModel, Timeouts
from gieok_models.context import ContextWindow
from gieok_models.interface import Model
from gieok_models.provider import Provider
from gieok_models.settings import ModelSettings
from gieok_models.specs import parse_spec
from gieok_models.state import ModelState

# Each SDK takes a second or two to import, so only the adapter in use is loaded.
lazy from gieok_models.gemini import Gemini
lazy from gieok_models.openai_compatible import OpenAICompatible


def open_model(
    endpoint: Endpoint | str, settings: ModelSettings, states: dict[str, ModelState] | None = None
) -> Model | None:
    """Return the model of an endpoint or a spec, or None for `none`. A `ValueError` says what is missing.

    Endpoints that differ only in their limits or rates share one of the `states`.
    """
    endpoint = Endpoint(spec=endpoint) if isinstance(endpoint, str) else endpoint
    if (spec := parse_spec(endpoint.spec)).provider == "none":
        return None
    access = access_to(spec, settings, endpoint.base_url, key_in(endpoint.key_variable))
    is_local = spec.provider == "local"
    provider: Provider
    if spec.provider in ("gemini", "vertex"):
        provider = Gemini(spec.id or "", access, vertex=spec.provider == "vertex")
    else:
        provider = OpenAICompatible("local" if is_local else spec.id or "", access)

    # `gieok up` gives its local model another port each time.
    identity = f"{spec} {endpoint.base_url if is_local else access.url} {endpoint.key_variable}"
    key = sha256(identity.encode()).hexdigest()[:16]
    state = ({} if states is None else states).setdefault(key, ModelState(key=key))
    max_input_tokens = endpoint.max_input_tokens or settings.max_input_tokens
    window = ContextWindow(spec.name, state, endpoint.context_tokens, max_input_tokens)
    timeouts = Timeouts.of(settings, times=settings.local_model_patience if is_local else 1)
    return CheckedModel(spec.name, provider, timeouts, state, window, endpoint.cost)
