"""Validates a request in OpenAI's protocol. Fields that we cannot honour are ignored: clients send dozens."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from gieok_gateway.base.api import up_to
from gieok_gateway.catalog.models.schemas import Sampling

MAX_BYTES = 4 * 2**20
MAX_MESSAGES = 5_000
MAX_STOPS = 64


class Lenient(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)


def _text_of(content: Any) -> Any:
    """Keeps the text of a content list. Images, sounds and files are left out."""
    if not isinstance(content, list):
        return "" if content is None else content
    texts = [part.get("text", "") if isinstance(part, dict) else part for part in content]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError("each part must be an object, and its text a string")
    return "\n\n".join(filter(None, texts))


def _listed(stop: Any) -> Any:
    return [stop] if isinstance(stop, str) else stop or []


class ChatMessage(Lenient):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: Annotated[str, *up_to(MAX_BYTES), BeforeValidator(_text_of)] = Field(
        "", description="Text, or a list of parts."
    )
    name: Annotated[str, StringConstraints(max_length=200)] | None = None

    @property
    def example(self) -> bool:
        return self.name in ("example_user", "example_assistant")

    @property
    def spoken(self) -> bool:
        return self.role in ("user", "assistant") and not self.example


class StreamOptions(Lenient):
    include_usage: bool | None = None


class CompletionRequest(Lenient):
    model: Annotated[str, StringConstraints(max_length=200, strip_whitespace=True)] = Field(
        description="A character's id. With `:fresh` after it, a new chat starts with no memory."
        " With `@` and the id of a chat model at its end, that model replies."
    )
    messages: Annotated[list[ChatMessage], Field(min_length=1, max_length=MAX_MESSAGES, fail_fast=True)]
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    max_tokens: int | None = None
    max_completion_tokens: int | None = None
    stop: Annotated[
        list[Annotated[str, StringConstraints(max_length=500)]],
        Field(max_length=MAX_STOPS),
        BeforeValidator(_listed),
    ] = []
    temperature: Any = None
    top_p: Any = None
    top_k: Any = None
    min_p: Any = None
    frequency_penalty: Any = None
    presence_penalty: Any = None
    repetition_penalty: Any = None
    seed: Any = None

    @property
    def reply_tokens(self) -> int | None:
        """Some clients send 0 or -1 for no limit."""
        return max(self.max_completion_tokens or self.max_tokens or 0, 0) or None

    @property
    def sampling(self) -> dict[str, float]:
        """Leaves out what is out of range, since clients send values such as -1 to switch a setting off."""
        given: dict[str, float] = {}
        for name in Sampling.model_fields:
            with suppress(ValidationError):
                given |= Sampling.model_validate({name: getattr(self, name)}).given
        return given
