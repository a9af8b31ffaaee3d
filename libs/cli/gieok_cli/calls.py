"""Calls that come by the hundred, and so wait out the rate limit instead of failing."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from io import BytesIO
from typing import Any

from gieok_cli.client import Client, Refused

RETRIES, PAUSE_SECONDS = 120, 1


async def upload(client: Client, method: str, path: str, data: bytes, **params: str) -> Any:
    return await patiently(lambda: client.call(method, path, data=BytesIO(data), params=params))


async def download(client: Client, path: str, **params: str) -> bytes:
    return await patiently(lambda: client.download(path, **params))


async def patiently[Result](call: Callable[[], Awaitable[Result]], retries: int = RETRIES) -> Result:
    for _ in range(retries):
        try:
            return await call()
        except Refused as refusal:
            if refusal.status != HTTPStatus.TOO_MANY_REQUESTS:
                raise
        await asyncio.sleep(PAUSE_SECONDS)
    return await call()
