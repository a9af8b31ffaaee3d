"""Defines the names that every contract shares."""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict

Role = Literal["user", "assistant"]


class Service(StrEnum):
    GATEWAY = "chat-gateway"
    WRITER = "memory-writer"
    RETRIEVER = "memory-retriever"
    LEDGER = "billing-ledger"

    @property
    def schema(self) -> str:
        """Returns the name of the service's database schema. Its package is `gieok_` and this name."""
        return self.name.lower()

    @property
    def default_port(self) -> int:
        return 8000 + list(Service).index(self)


class Contract(BaseModel):
    # Inputs are chat text, and errors end up in logs.
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)
