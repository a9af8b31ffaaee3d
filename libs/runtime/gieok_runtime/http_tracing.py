"""Traces and times each request. It records the route and not the URL, whose query may quote a chat."""

import time
from http import HTTPMethod
from typing import Any

from opentelemetry.trace import SpanKind, StatusCode

from gieok_runtime import metrics
from gieok_runtime.telemetry import continue_trace, span


class TracingMiddleware:
    def __init__(self, app: Any) -> None:
        self._app = app

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"].startswith("/health/"):
            await self._app(scope, receive, send)
            return
        began, status = time.monotonic(), 500
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "_OTHER"
        carrier = {"traceparent": dict(scope["headers"]).get(b"traceparent", b"").decode("latin-1")}

        async def send_and_record_status(message: dict[str, Any]) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        with continue_trace(carrier), span(method, SpanKind.SERVER) as current:
            try:
                await self._app(scope, receive, send_and_record_status)
            finally:
                route = scope.get("path_template", "")
                attributes = {
                    "http.request.method": method,
                    "http.route": route,
                    "http.response.status_code": status,
                }
                metrics.REQUESTS.record(time.monotonic() - began, attributes)
                current.update_name(f"{method} {route}".strip())
                current.set_attributes(attributes)
                if status >= 500:
                    current.set_status(StatusCode.ERROR)
