from typing import Annotated, Literal

from pydantic import StringConstraints

from gieok_contracts.base import Service
from gieok_contracts.jobs import Backlog
from gieok_contracts.models import ModelStatus
from gieok_contracts.operations import DeadLetter
from gieok_contracts.recall import IndexStatus
from gieok_gateway.base.api import Answer, Body, Page
from gieok_gateway.catalog.models.schemas import DEFAULT_MODEL, ModelId

LATE_SECONDS = 60

ModelPurpose = Literal["chat", "memory", "embedding"]


class ServiceHealth(Answer):
    """A field that could not be asked for is null."""

    service: Service
    up: bool
    """It answered, and reached its database."""
    broker: bool | None = None
    outbox: int | None = None
    outbox_age_seconds: float | None = None
    unconfirmed: int | None = None
    """It sent these events, and their consumer has not confirmed them."""
    unconfirmed_age_seconds: float | None = None
    dead_letters: int | None = None
    queues: dict[str, int] | None
    """These events wait for it in the broker, by topic."""

    @property
    def ok(self) -> bool:
        oldest = max(self.outbox_age_seconds or 0, self.unconfirmed_age_seconds or 0)
        return bool(self.broker) and not self.dead_letters and oldest < LATE_SECONDS


class ModelHealth(Answer):
    purpose: ModelPurpose
    id: str
    name: str
    status: ModelStatus | None
    """It is null if the service that uses the model did not answer."""


class CheckTarget(Body):
    purpose: ModelPurpose
    id: ModelId = DEFAULT_MODEL


class Health(Answer):
    ok: bool
    """Every service is up and connected, with no dead letter and no unconfirmed event a minute old.

    No model is failing, or cutting its prompts.
    """
    services: list[ServiceHealth]
    models: list[ModelHealth]
    retrying: int | None
    """These events failed, and wait for another attempt."""
    backlog: Backlog | None
    index: IndexStatus | None


class DeadLetterPage(Page[DeadLetter]):
    unreachable: list[Service]
    """These services did not answer, so their letters are missing."""


class ReindexRequest(Body):
    cursor: Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{32}\.){2}[0-9]{1,10}$")] | None = None
    """Pass the last answer's `next`."""


class Reindexed(Answer):
    messages: int
    batches: int
    """A batch is a summary or an edit by hand."""
    failed: int
    """The retriever could not store these events. They are among its dead letters."""
    next: str | None
    """It is null once every story has been sent."""
