from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, StringConstraints

from gieok_contracts.models import KEY_PREFIX, Endpoint, Rates, Tokens
from gieok_gateway.base.api import Answer, Body, Name
from gieok_models.specs import parse_spec

DEFAULT_MODEL = FREE_MODEL = "default"
MODEL_ID = r"^[a-z0-9][a-z0-9._-]{0,63}$"
MAX_CHAT_MODELS, MAX_FALLBACKS = 200, 5
MIN_REPLY_TOKENS, MAX_REPLY_TOKENS = 16, 32_000


def _plain_url(url: str) -> str:
    parts = urlsplit(url)
    if not (parts.scheme in ("http", "https") and parts.hostname and parts.port != 0):
        raise ValueError("must be an http or https URL, such as https://api.deepseek.com/v1")
    if parts.username is not None or parts.query or parts.fragment:
        raise ValueError("must have no login and no query: name the key's variable in key_variable")
    return url


def _our_variable(name: str) -> str:
    if not (name.startswith(KEY_PREFIX) and name.isascii() and name.isidentifier() and name != KEY_PREFIX):
        raise ValueError(
            f"must be the name of a variable that begins with {KEY_PREFIX}, and not the key itself"
        )
    return name


ModelId = Annotated[str, StringConstraints(pattern=MODEL_ID)]
SpecText = Annotated[Name, AfterValidator(lambda spec: str(parse_spec(spec)))]
BaseUrl = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=500, pattern=r"^[!-~]+$"),
    AfterValidator(_plain_url),
]
KeyVariable = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=200), AfterValidator(_our_variable)
]
Temperature = Annotated[float, Field(ge=0, le=2)]
ReplyTokens = Annotated[int, Field(ge=MIN_REPLY_TOKENS, le=MAX_REPLY_TOKENS)]
Share = Annotated[float, Field(ge=0, le=1)]
Penalty = Annotated[float, Field(ge=-2, le=2)]


class Sampling(Body):
    """A setting that is null is left to the model's server."""

    temperature: Temperature | None = None
    top_p: Share | None = None
    top_k: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    min_p: Share | None = None
    frequency_penalty: Penalty | None = None
    presence_penalty: Penalty | None = None
    repetition_penalty: Annotated[float, Field(gt=0, le=3)] | None = None
    seed: Annotated[int, Field(ge=0, lt=2**31)] | None = None

    @property
    def given(self) -> dict[str, float]:
        return {name: value for name, value in self if value is not None}


class ModelDraft(Body):
    name: Name
    base_url: BaseUrl | None = None
    """With a URL of its own, the model gets no key but that of `key_variable`."""
    key_variable: KeyVariable | None = None
    """This environment variable holds the key. Its name begins with GIEOK_KEY_."""
    context_tokens: Tokens | None = None
    """The prompt and the answer share this many. Null learns it from the server."""
    max_input_tokens: Tokens | None = None
    """No prompt is longer than this. Null means GIEOK_MAX_INPUT_TOKENS."""
    cost: Rates | None = None

    def endpoint_of(self, spec: str) -> Endpoint:
        return Endpoint(
            spec=spec,
            base_url=self.base_url,
            key_variable=self.key_variable,
            context_tokens=self.context_tokens,
            max_input_tokens=self.max_input_tokens,
            cost=self.cost,
        )


class SummaryModelDraft(ModelDraft):
    spec: SpecText
    price_reason: Name | None = Field(None, description="The price of 1,000 tokens. Null is free.")


class SummaryModel(SummaryModelDraft, extra="ignore"):
    id: str

    @property
    def endpoint(self) -> Endpoint:
        return self.endpoint_of(self.spec)


class SummaryModelOffer(Answer):
    id: str
    name: str
    gems_per_1000_tokens: int


class ChatModelDraft(ModelDraft):
    spec: SpecText | None = None
    """Only `default` may leave it out, since that is GIEOK_MODEL."""
    reply_tokens: ReplyTokens | None = None
    """No reply is longer than this. Null means GIEOK_REPLY_TOKENS."""
    sampling: Sampling = Sampling()
    price_reason: Name | None = None
    """Each reply costs this row of the price list. Null means `chat_message` and `regenerate`."""
    fallback: Annotated[list[ModelId], Field(max_length=MAX_FALLBACKS)] = []
    """These models stand in, in this order, when this one fails before its first word."""


class ChatModel(ChatModelDraft, extra="ignore"):
    id: str
    spec: str

    @property
    def endpoint(self) -> Endpoint:
        return self.endpoint_of(self.spec)

    @property
    def is_none(self) -> bool:
        """True if no model writes the reply. It is then never charged, whatever the price list says."""
        return self.spec == "none"

    def reason_for(self, action: str) -> str:
        """Returns the row of the price list for an action, such as `chat_message` or `regenerate`."""
        return self.price_reason or action


class ChatModelOffer(Answer):
    id: str
    name: str
    price: int
    """A reply costs this many gems."""
    regenerate_price: int
    reply_tokens: int
    """No reply is longer than this."""
    temperature: float | None
    """It applies unless a conversation sets its own. Null leaves it to the model's server."""


class ModelChoice(Answer):
    """A user has chosen these for one conversation. Null takes the model's own."""

    chat_model: str = DEFAULT_MODEL
    temperature: float | None = None
    reply_tokens: int | None = None
