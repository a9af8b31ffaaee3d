"""All routes share these shapes and limits."""

import asyncio
import codecs
from collections.abc import AsyncGenerator, Callable, Sequence
from functools import cache
from typing import Annotated, Any
from uuid import UUID

from litestar import Request
from litestar.exceptions import ValidationException
from litestar.exceptions.http_exceptions import InternalServerException, RequestEntityTooLarge
from litestar.params import HeaderParameter, QueryParameter
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import from_json

from gieok_contracts.gems import MAX_AMOUNT
from gieok_gateway.base.floods import composed, has_more_values
from gieok_runtime.problems import Problem

MESSAGE_CHARACTERS = 32_000
MAX_VARIANTS = 200
REQUEST_BYTES, REQUEST_VALUES = 2 * 2**20, 10_000
UPLOAD_BYTES, UPLOAD_VALUES = 64 * 2**20, 200_000
SIGN_IN_BYTES = 64 * 2**10
LOOP_BYTES = 64 * 2**10
"""A larger body is read in a thread."""
LONGEST_DECOMPOSITION = 4


class TooLarge(Problem):
    status = 413

    def __init__(self, detail: str) -> None:
        super().__init__("too_large", detail)


class ApiRequest(Request[Any, Any, Any]):
    """Refuses a flood before it is parsed, and says why a body cannot be read."""

    async def json(self) -> Any:
        body = (await self.body()).removeprefix(codecs.BOM_UTF8)
        if len(body) <= LOOP_BYTES:
            return self._parse(body)
        return await asyncio.to_thread(self._validate, body)

    def _parse(self, body: bytes) -> Any:
        most = UPLOAD_VALUES if self._most_bytes > REQUEST_BYTES else REQUEST_VALUES
        if has_more_values(body, most):
            raise TooLarge(f"The body may have at most {most:,} brackets and commas outside of its texts.")
        try:  # Litestar's parser has no limit on nesting but Python's stack.
            return from_json(body, allow_inf_nan=False)
        except ValueError as error:
            cause = str(error).replace("recursion limit exceeded", "it is nested over 200 deep")
            raise Problem("bad_json", f"The body cannot be read as JSON: {cause}.", status=400) from error

    def _validate(self, body: bytes) -> Any:
        """Litestar would do this on the event loop. It passes a finished model on as it is."""
        shape = self.route_handler.parsed_fn_signature.parameters["data"].annotation
        try:
            return _adapter(shape).validate_python(self._parse(body))
        except ValidationError as error:
            found = error.errors(include_url=False, include_input=False)
            mistakes = [
                {"key": ".".join(map(str, each["loc"])) or "data", "message": each["msg"]} for each in found
            ]
            raise ValidationException(extra=mistakes) from None

    @property
    def _most_bytes(self) -> int:
        return self.route_handler.resolve_request_max_body_size() or 0

    async def stream(self) -> AsyncGenerator[bytes]:
        if self.content_type[0] == "multipart/form-data":
            advice = "Send the file or the JSON itself as the body, as `curl --data-binary @FILE` does."
            raise Problem("form_body", f"The body is a form. {advice}", status=415)
        try:
            async for chunk in super().stream():
                yield chunk
        except RequestEntityTooLarge as error:
            most = self._most_bytes
            limit = f"{most >> 20} MiB" if most >> 20 else f"{most >> 10} KiB"
            raise TooLarge(f"The body may be at most {limit}.") from error
        except InternalServerException as error:  # Litestar raises this when a caller hangs up.
            raise Problem("cut_off", "The body did not arrive whole.", status=400) from error


class Body(BaseModel):
    """The base of every request body. A misspelt field is an error, not a silent default."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, hide_input_in_errors=True, use_attribute_docstrings=True
    )


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, use_attribute_docstrings=True)


class Page[Item](Answer):
    items: list[Item]
    next: str | None = None
    """Pass it as `cursor` for the following page. It is null on the last."""


def page[Item](items: Sequence[Item], limit: int, cursor_after: Callable[[Item], object]) -> Page[Item]:
    """Makes a page from the rows of a query that asked for one more than `limit`."""
    more = len(items) > limit
    return Page(items=list(items[:limit]), next=str(cursor_after(items[limit - 1])) if more else None)


def storable(text: str) -> str:
    if "\x00" in text:
        raise ValueError("must not contain a NUL character")
    return composed(text)


def normalized(characters: int) -> BeforeValidator:
    """Annotates text that is normalized, unless it is too long to fit in `characters` even then."""

    def normalize(value: Any) -> Any:
        may_fit = isinstance(value, str) and len(value) <= characters * LONGEST_DECOMPOSITION
        return storable(value) if may_fit else value

    return BeforeValidator(normalize)


def up_to(characters: int, *, strip: bool = False) -> tuple[StringConstraints, BeforeValidator]:
    """Annotates text that is measured after it is normalized, since that may shrink it or triple it."""
    return StringConstraints(max_length=characters, strip_whitespace=strip), normalized(characters)


def filled(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


_adapter = cache(TypeAdapter[Any])

Filled = AfterValidator(filled)
Name = Annotated[str, *up_to(200, strip=True), Filled]
ShortText = Annotated[str, *up_to(2_000)]
LongText = Annotated[str, *up_to(100_000)]
MessageText = Annotated[str, *up_to(MESSAGE_CHARACTERS), Filled]
InputText = Annotated[
    str, normalized(MESSAGE_CHARACTERS), Filled, Field(json_schema_extra={"maxLength": MESSAGE_CHARACTERS})
]
"""This text enters a story, so the route passes it to `check_input`, which measures it."""

PAGE_SIZE = 50
Limit = Annotated[int, QueryParameter(ge=1, le=200, description="How many items a page holds.")]
NumberCursor = Annotated[
    int | None, QueryParameter(ge=0, le=2**31 - 1, description="The last page's `next`.")
]
IdCursor = Annotated[UUID | None, QueryParameter(description="The last page's `next`.")]
Search = Annotated[
    str, QueryParameter(max_length=200, pattern=r"^[^\x00]*$", description="Text to look for.")
]


MaxPrice = Annotated[
    int | None,
    HeaderParameter(
        name="Max-Price",
        ge=0,
        le=MAX_AMOUNT,
        description="The price that the user was shown. If it is higher now, the answer is 409.",
    ),
]
