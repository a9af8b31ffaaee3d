import re
from typing import Annotated, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, FilePath, model_validator
from pydantic_settings import NoDecode

from gieok_contracts.zones import TimeZone
from gieok_models.settings import ModelSettings
from gieok_runtime.settings import ServiceSettings


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _shaped(pattern: str, example: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text := text.lower().removesuffix("/")):
            raise ValueError(f"{text} is not like {example}")
        return text

    return AfterValidator(check)


type CommaList[Item] = Annotated[tuple[Item, ...], NoDecode, BeforeValidator(_split)]
HostName = Annotated[str, _shaped(r"\*|(\*\.)?[\w.-]+", "chat.example.com, *.example.com or *")]
Origin = Annotated[str, _shaped(r"\*|[a-z][\w+.-]*://[^/*]+", "https://app.example.com or *")]
# Only those with a public key: a shared secret has no place in a JWKS.
Algorithm = Literal["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]


class Settings(ServiceSettings, ModelSettings):
    model: str
    """This is the spec of the model that replies. It has no default, and may be `none`."""
    admin_key: str = Field(min_length=1, repr=False)
    time_zone: TimeZone = "UTC"
    """This zone applies to users who have not set their own."""
    rules_file: FilePath | None = None
    """This file takes the place of the built-in rules, until others are saved through the API."""
    memory_tokens: int = Field(4_000, ge=500)
    memory_cache_revisions: int = Field(50_000, ge=1)
    history_tokens: int = Field(10_000, ge=1_000)
    """A prompt has this much room for recent messages and those that still wait for their summary."""
    reply_tokens: int = Field(1_024, ge=16)
    recall_seconds: float = Field(2, gt=0)
    lease_seconds: float = Field(15, ge=2)
    """The replies that were under way are given up this long after a crash."""
    starters: bool = True

    allowed_hosts: CommaList[HostName] = ()
    """The gateway is reached by these names, besides localhost and IP addresses."""
    cors_origins: CommaList[Origin] = ()
    """The pages of these sites may call the whole API."""
    sign_up: bool = False
    session_days: float = Field(30, gt=0, le=3650)
    jwks_url: str | None = Field(None, pattern=r"^https?://")
    jwt_issuer: str | None = None
    jwt_audience: str | None = None
    jwt_algorithms: CommaList[Algorithm] = get_args(Algorithm)

    requests_per_minute: int = Field(6_000, ge=1, le=10**6)
    replies_at_once: int = Field(16, ge=1, le=10**6)
    transfers_at_once: int = Field(8, ge=1, le=10**6)
    """Transfers are imports, exports and forks."""
    streams_at_once: int = Field(32, ge=1, le=10**6)
    storage_megabytes: int = Field(2_048, ge=1)
    """One user may store this much."""
    unpaid_replies_per_day: int = Field(500, ge=1)
    """This many calls to the model for one user may end with no reply, and so with no charge."""

    @model_validator(mode="after")
    def _jwts_are_fully_checked(self) -> Self:
        given = (self.jwks_url, self.jwt_issuer, self.jwt_audience)
        if any(given) and not all(given):
            raise ValueError("Set GIEOK_JWKS_URL, GIEOK_JWT_ISSUER and GIEOK_JWT_AUDIENCE together")
        url = urlsplit(self.jwks_url or "")
        if url.scheme == "http" and url.hostname not in ("localhost", "127.0.0.1", "::1"):
            raise ValueError("GIEOK_JWKS_URL must use https: whoever can change its keys can be any user")
        return self
