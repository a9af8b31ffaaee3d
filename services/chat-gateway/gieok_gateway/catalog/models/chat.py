"""Decides which model writes a turn's reply, and at which price."""

from dataclasses import dataclass

from gieok_gateway.settings import Settings
from gieok_models.interface import Model
from gieok_models.specs import open_model
from gieok_runtime.starting import CannotStart

NO_MODEL = "none"


@dataclass(frozen=True)
class ChatModel:
    """This is the model of one turn. Without a `client`, the server has no model."""

    client: Model | None
    reply_tokens: int
    price_reason: str
    """The ledger's price list has the turn's price under this name."""

    @property
    def name(self) -> str:
        return self.client.name if self.client else NO_MODEL

    @property
    def is_free(self) -> bool:
        """A turn with no model is never charged, whatever the price list says."""
        return self.client is None


class ChatModels:
    def __init__(self, settings: Settings) -> None:
        self._reply_tokens = settings.reply_tokens
        try:
            self._client = open_model(settings.model, settings)
        except ValueError as error:
            raise CannotStart(str(error)) from error

    def resolve(self, action: str) -> ChatModel:
        """Returns the model and the price for an action, such as `chat_message` or `regenerate`."""
        return ChatModel(self._client, self._reply_tokens, price_reason=action)

    async def close(self) -> None:
        if self._client:
            await self._client.close()
