"""Calls another service over internal HTTP, with the service token and a deadline."""

from collections.abc import Mapping
from io import BytesIO
from time import monotonic
from typing import Any

import aiohttp
from opentelemetry.trace import SpanKind
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json, to_json

from gieok_contracts.base import Service
from gieok_runtime.problems import MEDIA_TYPE, Problem, Unavailable
from gieok_runtime.settings import ServiceSettings
from gieok_runtime.telemetry import current_trace, span
from gieok_runtime.workload import record_outage


class Unanswered(Unavailable):
    """The request may have reached the peer, and so may have been carried out."""


class Peers:
    def __init__(self, settings: ServiceSettings) -> None:
        self._urls = {
            Service.WRITER: settings.writer_url,
            Service.RETRIEVER: settings.retriever_url,
            Service.LEDGER: settings.ledger_url,
        }

    async def open(self, token: str) -> None:
        self._session = aiohttp.ClientSession(
            headers={"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        )

    async def close(self) -> None:
        await self._session.close()

    async def ask[Answer: BaseModel](
        self,
        service: Service,
        method: str,
        path: str,
        answer: type[Answer],
        *,
        body: BaseModel | None = None,
        query: Mapping[str, Any] | None = None,
        seconds: float = 5,
    ) -> Answer:
        """Return the peer's answer. Raise its `Problem` if it refuses, or `Unavailable` if it fails."""
        down = Unanswered(f"{service.schema}_unavailable", f"The {service} service is unavailable.")
        began = monotonic()
        with span(f"{method} {service}", SpanKind.CLIENT):
            try:
                async with self._session.request(
                    method,
                    self._urls[service] + path,
                    data=None if body is None else BytesIO(to_json(body)),
                    params={name: str(value) for name, value in (query or {}).items() if value is not None},
                    headers=current_trace(),
                    timeout=aiohttp.ClientTimeout(total=seconds),
                ) as response:
                    content = await response.read()
            except aiohttp.ClientConnectorError as error:
                raise Unavailable(down.code, down.detail) from error
            except (aiohttp.ClientError, TimeoutError) as error:
                record_outage(monotonic() - began)
                raise down from error
            if response.ok:
                try:
                    return answer.model_validate_json(content)
                except ValidationError as error:
                    raise down from error
            if response.content_type == MEDIA_TYPE and 401 < response.status < 500:
                raise Problem.from_body(from_json(content))
            raise down
