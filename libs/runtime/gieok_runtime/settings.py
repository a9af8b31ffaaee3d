"""The settings that every service reads from its environment."""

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
    """Unset, it is the one that `gieok migrate` generated."""
    queue_prefix: str | None = None
    """Unset, it is the database's name, so that two deployments can share a broker."""
    pool_size: int = Field(10, ge=2)
    pool_wait_seconds: float = Field(5, gt=0)
    pgbouncer: bool = False
    """DATABASE_URL is a pooler in transaction mode, where the service logs in under its own role."""
    listen_url: str | None = Field(None, pattern=r"^postgres(ql)?://", repr=False)
    """PostgreSQL itself, for the gateway's one listening connection, which a pooler cannot carry."""
    statement_cache: int = Field(256, ge=0)
    """Prepared statements a connection. PgBouncer before 1.21 needs 0."""
    linger_seconds: float = Field(0, ge=0)
    """After SIGTERM, how long new requests are still taken while a load balancer learns to stay away."""
    drain_seconds: float = Field(20, gt=0)
    """How long requests and replies then have to finish."""
    retry_seconds: tuple[int, ...] = Field((1, 10, 60, 600), min_length=1)
    """The delays between attempts at an event. After the last it is a dead letter."""
    redelivery_seconds: float = Field(15, gt=0)
    """An event that its consumer has not confirmed by then is handed to it without the broker."""
    rate_limit: bool = True
    """False lifts every user's limits and quotas."""
    unpaid_tokens_per_day: int = Field(30_000_000, ge=1)
    """What one user's summaries may take in a day, and apart from them their remote embeddings."""
    ready_with: tuple[Service, ...] = ()
    """Other services that must have been ready once, broker and all, before this one says that it is."""
    writer_url: str = _loopback(Service.WRITER)
    retriever_url: str = _loopback(Service.RETRIEVER)
    ledger_url: str = _loopback(Service.LEDGER)


def database_name(url: str) -> str:
    parts = urlsplit(url)
    return unquote(parts.path.lstrip("/") or parts.username or "postgres")
