"""Decides which host names reach the gateway, and which other sites' pages may call it."""

import logging
import re
from collections.abc import Collection
from fnmatch import fnmatchcase

from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from pydantic_core import to_json

from gieok_gateway.settings import Settings
from gieok_runtime.problems import MEDIA_TYPE, Problem

log = logging.getLogger(__name__)

OPEN_TO_ANY_SITE = ("/v1/models", "/v1/chat/completions")
"""Role-play clients run in browsers. A page there can do nothing without a token that its user gave it."""
# DNS rebinding needs a name that someone else's server resolves. These are not such names.
UNBINDABLE = re.compile(r"(.+\.)?localhost|\d+(\.\d+){3}|\[[\da-f:.]+\]|")
EVERY_ANSWER = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}


def host_name(header: str) -> str:
    return re.sub(r"\.?(:\d*)?$", "", header.lower(), count=1)


def is_our_host(name: str, allowed: Collection[str]) -> bool:
    return bool(UNBINDABLE.fullmatch(name)) or any(fnmatchcase(name, pattern) for pattern in allowed)


def cors_headers(path: str, origin: str | None, allowed: Collection[str]) -> dict[str, str]:
    if "*" in allowed or any(f"{path}/".startswith(f"{each}/") for each in OPEN_TO_ANY_SITE):
        origin = "*"
    elif origin is None or origin not in allowed:
        return {}
    return {
        "Access-Control-Allow-Origin": origin,
        "Access-Control-Expose-Headers": "*",
    }


def guarded(app: ASGIApp, settings: Settings) -> ASGIApp:
    """Goes around the whole app, so that it covers preflights, errors and paths with no route."""
    warned = False

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal warned
        asked, path = Headers.from_scope(scope), scope["path"]
        cors = cors_headers(path, asked.get("origin"), settings.cors_origins)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders(message)
                for name, value in (EVERY_ANSWER | cors).items():
                    headers.setdefault(name, value)
                if settings.cors_origins:
                    headers.extend_header_value("Vary", "Origin")
            await send(message)

        answer, host = app, host_name(asked.get("host", "")[:300])
        if not (is_our_host(host, settings.allowed_hosts) or path.startswith("/health/")):
            detail = f"This server does not answer to {host!a}. Add that name to GIEOK_ALLOWED_HOSTS."
            answer = _refusal(Problem("unknown_host", detail, status=400))
            if not warned:
                log.warning(detail)
                warned = True
        elif scope.get("method") == "OPTIONS" and "access-control-request-method" in asked:
            answer = _preflight(asked) if cors else _refusal(_FOREIGN)
        elif not cors and scope.get("method") == "POST" and asked.get("sec-fetch-site") == "cross-site":
            answer = _refusal(_FOREIGN)  # A form needs no preflight, and could use up sign-in attempts.
        await answer(scope, receive, send_with_headers)

    return serve


_FOREIGN = Problem("unknown_origin", "Add this page's origin to GIEOK_CORS_ORIGINS.", status=403)


def _preflight(asked: Headers) -> ASGIApp:
    headers = {
        "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
        "Access-Control-Allow-Headers": asked.get("access-control-request-headers", "authorization"),
        "Access-Control-Allow-Private-Network": "true",
        "Access-Control-Max-Age": "7200",
    }
    return ASGIResponse(status_code=204, headers=headers)


def _refusal(problem: Problem) -> ASGIApp:
    return ASGIResponse(body=to_json(problem.body), status_code=problem.status, media_type=MEDIA_TYPE)
