"""Bulk commands make hundreds of calls, so these functions wait out the rate limit."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from io import BytesIO
from typing import Any

from gieok_cli.client import Client, Refused

RETRIES, PAUSE_SECONDS = 120, 1


async def upload(client: Client, method: str, path: str, data: bytes, **params: str) -> Any:
    return await retry_rate_limited(lambda: client.call(method, path, data=BytesIO(data), params=params))


async def download(client: Client, path: str, **params: str) -> bytes:
    return await retry_rate_limited(lambda: client.download(path, **params))


async def retry_rate_limited[Result](call: Callable[[], Awaitable[Result]], retries: int = RETRIES) -> Result:
    for _ in range(retries):
        try:
            return await call()
        except Refused as refusal:
            if refusal.status != HTTPStatus.TOO_MANY_REQUESTS:
                raise
        await asyncio.sleep(PAUSE_SECONDS)
    return await call()
