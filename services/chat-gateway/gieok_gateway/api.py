"""The shapes and limits that all routes share."""

import codecs
import unicodedata
from collections.abc import AsyncGenerator, Callable, Sequence
from functools import cache
from typing import Annotated, Any, Generic, TypeVar
from uuid import UUID
from zoneinfo import available_timezones

from litestar import Request
from litestar.exceptions.http_exceptions import InternalServerException, RequestEntityTooLarge
from litestar.params import HeaderParameter, QueryParameter
from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints
from pydantic_core import from_json

from gieok_contracts.gems import MAX_AMOUNT
from gieok_runtime.problems import Problem

Item = TypeVar("Item")

MESSAGE_CHARACTERS = 32_000
REQUEST_BYTES = 2 * 2**20
UPLOAD_BYTES = 64 * 2**20


class TooLarge(Problem):
    status = 413

    def __init__(self, detail: str) -> None:
        super().__init__("too_large", detail)


class ApiRequest(Request[Any, Any, Any]):
    """Says why a body cannot be read. Litestar's parser has no limit on nesting but Python's stack."""

    async def json(self) -> Any:
        try:
            return from_json((await self.body()).removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
        except ValueError as error:
            cause = str(error).replace("recursion limit exceeded", "it is nested over 200 deep")
            raise Problem("bad_json", f"The body cannot be read as JSON: {cause}.", status=400) from error

    async def stream(self) -> AsyncGenerator[bytes, None]:
        if self.content_type[0] == "multipart/form-data":
            advice = "Send the file or the JSON itself as the body, as `curl --data-binary @FILE` does."
            raise Problem("form_body", f"The body is a form. {advice}", status=415)
        try:
            async for chunk in super().stream():
                yield chunk
        except RequestEntityTooLarge as error:
            limit = (self.route_handler.resolve_request_max_body_size() or 0) / 2**20
            raise TooLarge(f"The body may be at most {limit:g} MiB.") from error
        except InternalServerException as error:  # Litestar's word for a caller that hung up
            raise Problem("cut_off", "The body did not arrive whole.", status=400) from error


class Body(BaseModel):
    """What a caller sends. A misspelt field is an error, not a silent default."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, hide_input_in_errors=True, use_attribute_docstrings=True
    )


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True, use_attribute_docstrings=True)


class Page(Answer, Generic[Item]):
    items: list[Item]
    next: str | None = None
    """Pass it as `cursor` for the following page. Null on the last."""


def page(items: Sequence[Item], limit: int, cursor_after: Callable[[Item], object]) -> Page[Item]:
    """From a query that asked for one more than `limit`."""
    more = len(items) > limit
    return Page(items=list(items[:limit]), next=str(cursor_after(items[limit - 1])) if more else None)


def storable(text: str) -> str:
    if "\x00" in text:
        raise ValueError("must not contain a NUL character")
    return unicodedata.normalize("NFC", text)


def filled(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


def known_zone(name: str) -> str:
    if name not in _zones():
        raise ValueError("must be an IANA time zone, such as Asia/Seoul")
    return name


_zones = cache(available_timezones)

Storable, Filled = AfterValidator(storable), AfterValidator(filled)
Name = Annotated[str, StringConstraints(max_length=200, strip_whitespace=True), Storable, Filled]
ShortText = Annotated[str, StringConstraints(max_length=2_000), Storable]
LongText = Annotated[str, StringConstraints(max_length=100_000), Storable]
MessageText = Annotated[str, StringConstraints(max_length=MESSAGE_CHARACTERS), Storable, Filled]
TimeZone = Annotated[str, AfterValidator(known_zone)]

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
