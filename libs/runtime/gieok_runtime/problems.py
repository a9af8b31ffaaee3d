"""Defines the errors that a caller is told about, and sends them as RFC 9457 problem details."""

import logging
import math
from http import HTTPStatus
from typing import Any

import asyncpg
from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"


class Problem(Exception):
    """`code` is for programs and `detail` for people. Neither may quote chat text."""

    status = 500

    def __init__(self, code: str, detail: str, *, status: int | None = None, **members: Any) -> None:
        super().__init__(detail)
        self.code, self.detail, self.members = code, detail, members
        self.status = status or self.status

    @property
    def body(self) -> dict[str, Any]:
        title = HTTPStatus(self.status).phrase
        return {
            "title": title,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
            **self.members,
        }

    @property
    def headers(self) -> dict[str, str]:
        if "retry_after" in self.members:
            return {"Retry-After": str(self.members["retry_after"])}
        return {"WWW-Authenticate": "Bearer"} if self.status == 401 else {}

    @classmethod
    def from_body(cls, body: dict[str, Any]) -> Problem:
        return cls(**{name: value for name, value in body.items() if name != "title"})


class NotFound(Problem):
    status = 404

    def __init__(self, thing: str) -> None:
        super().__init__("not_found", f"There is no such {thing}.")


class Conflict(Problem):
    status = 409


class PriceChanged(Conflict):
    def __init__(self, price: int) -> None:
        detail = f"The price is now {price:,}, more than was shown. Nothing was done or charged."
        super().__init__("price_changed", detail, price=price)


class AccountErased(Problem):
    status = 410

    def __init__(self) -> None:
        super().__init__("account_erased", "This account has been erased, and its gems with it.")


class Invalid(Problem):
    status = 422

    def __init__(self, detail: str, **members: Any) -> None:
        super().__init__("invalid", detail, **members)


class TooMany(Problem):
    status = 429

    def __init__(self, code: str, detail: str, seconds: float) -> None:
        super().__init__(code, detail, retry_after=max(1, math.ceil(seconds)))


class Unavailable(Problem):
    """Something that we depend on is down. The same call may work later."""

    status = 503


def as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        errors = list(map(_field_error, error.extra[:20]))
        return Invalid("; ".join(f"{each['field']}: {each['message']}" for each in errors), errors=errors)
    if isinstance(error, HTTPException) and error.status_code < 500:
        return Problem(HTTPStatus(error.status_code).name.lower(), error.detail, status=error.status_code)
    if isinstance(error, asyncpg.ForeignKeyViolationError | asyncpg.DeadlockDetectedError):
        log.warning(
            "a request lost a race: %s on %s", type(error).__name__, error.as_dict().get("table_name")
        )
        return Conflict("changed_meanwhile", "What this needs was changed or deleted at the same moment.")
    log.error("unexpected error", exc_info=error)
    return Problem("internal_error", "Something went wrong on the server. Its log has the cause.")


def _field_error(found: dict[str, Any]) -> dict[str, str]:
    field, message = str(found.get("key", "data")), found["message"].removeprefix("Value error, ")
    if field == "data":  # This is Litestar's name for the body.
        return {"field": "body", "message": "must be a JSON object" if message == "'data'" else message}
    return {"field": field, "message": message}


def respond(_request: Request[Any, Any, Any], error: Exception) -> Response[dict[str, Any]]:
    problem = as_problem(error)
    return Response(problem.body, status_code=problem.status, media_type=MEDIA_TYPE, headers=problem.headers)
