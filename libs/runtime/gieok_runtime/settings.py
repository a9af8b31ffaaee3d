"""Defines the settings that every service reads from its environment."""

from urllib.parse import unquote, urlsplit

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from gieok_contracts.base import Service


def _loopback(service: Service) -> str:
    return f"http://127.0.0.1:{service.default_port}"


class ServiceSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="GIEOK_", env_ignore_empty=True, validate_by_name=True, hide_input_in_errors=True
    )

    database_url: str = Field(validation_alias="DATABASE_URL", pattern=r"^postgres(ql)?://", repr=False)
    amqp_url: str = Field(validation_alias="AMQP_URL", pattern=r"^amqps?://", repr=False)
    service_token: str | None = Field(None, min_length=16, repr=False)
    """The default is the token that `gieok migrate` generated."""
    queue_prefix: str | None = None
    """The default is the database's name, so that two deployments can share a broker."""
    pool_size: int = Field(10, ge=2)
    pool_wait_seconds: float = Field(5, gt=0)
    pgbouncer: bool = False
    """DATABASE_URL is a pooler in transaction mode, where the service logs in under its own role."""
    listen_url: str | None = Field(None, pattern=r"^postgres(ql)?://", repr=False)
    """The gateway's one listening connection goes here, to PostgreSQL itself. A pooler cannot carry it."""
    statement_cache: int = Field(256, ge=0)
    """Each connection keeps this many prepared statements. PgBouncer before 1.21 needs 0."""
    linger_seconds: float = Field(0, ge=0)
    """After SIGTERM, new requests are taken for this long, while a load balancer learns to stay away."""
    drain_seconds: float = Field(20, gt=0)
    """Requests and replies then have this long to finish."""
    retry_seconds: tuple[int, ...] = Field((1, 10, 60, 600), min_length=1)
    """A failed event is tried again after each of these delays. Then it becomes a dead letter."""
    redelivery_seconds: float = Field(15, gt=0)
    """An event that its consumer has not confirmed by then is handed to it without the broker."""
    rate_limit: bool = True
    """False lifts every user's limits and quotas."""
    unpaid_tokens_per_day: int = Field(30_000_000, ge=1)
    """One user's summaries may take this many tokens a day, and their remote embeddings as many again."""
    ready_with: tuple[Service, ...] = ()
    """This service reports ready only after each of these has been ready once, with its broker connected."""
    writer_url: str = _loopback(Service.WRITER)
    retriever_url: str = _loopback(Service.RETRIEVER)
    ledger_url: str = _loopback(Service.LEDGER)


def database_name(url: str) -> str:
    parts = urlsplit(url)
    return unquote(parts.path.lstrip("/") or parts.username or "postgres")
