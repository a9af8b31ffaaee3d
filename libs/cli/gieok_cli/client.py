"""Commands call the gateway through this client."""

import asyncio
import functools
import json
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiohttp
import click

from gieok_cli.folder import Folder, data_option

SILENCE_SECONDS = 600
MAX_EVENT_BYTES = 16 * 2**20


class Refused(click.ClickException):
    """The gateway answered with an error. The message is the `detail` of its problem."""

    def __init__(self, problem: dict[str, Any]) -> None:
        super().__init__(problem["detail"])
        self.status, self.code = problem.get("status"), problem.get("code")


class Unreachable(click.ClickException):
    """The gateway gave no answer, or something else answered at its address."""


class Client:
    def __init__(self, url: str, token: str | None = None, admin_key: str | None = None) -> None:
        self.url, self.token, self._admin_key = url.rstrip("/"), token, admin_key

    async def __aenter__(self) -> Self:
        self._session = aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(sock_connect=10, sock_read=SILENCE_SECONDS)
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    @property
    def admin_key(self) -> str:
        if not self._admin_key:
            raise click.ClickException(f"This needs the admin key of {self.url}: set GIEOK_ADMIN_KEY.")
        return self._admin_key

    def require_token(self) -> None:
        if not self.token:
            raise click.ClickException(f"This needs the token of a user of {self.url}: give --token.")

    async def call(self, method: str, path: str, *, token: str | None = None, **request: Any) -> Any:
        """Return the answer's JSON, if it has any. `request` holds aiohttp's options, such as `json`."""
        async with self._request(method, path, token, **request) as response:
            return await response.json() if await response.read() else None

    async def download(self, path: str, **params: str) -> bytes:
        async with self._request("GET", path, None, params=params) as response:
            return await response.read()

    async def responds_ok(self, path: str) -> bool:
        try:
            await self.call("GET", path, timeout=aiohttp.ClientTimeout(total=10))
        except Refused, Unreachable:
            return False
        return True

    async def pages(self, path: str, *, token: str | None = None, **params: str) -> AsyncIterator[Any]:
        params["limit"] = "200"
        while True:
            yield (page := await self.call("GET", path, token=token, params=params))
            if not page.get("next"):
                return
            params["cursor"] = page["next"]

    async def items(self, path: str, **params: str) -> list[Any]:
        return [item async for page in self.pages(path, **params) for item in page["items"]]

    async def events(self, method: str, path: str, **request: Any) -> AsyncIterator[tuple[str, Any]]:
        """Yield the name and JSON of each server-sent event."""
        headers = {"Accept": "text/event-stream"}
        async with self._request(method, path, None, headers, read_bufsize=MAX_EVENT_BYTES, **request) as sse:
            name, data = "", b""
            async for line in sse.content:
                field, _, value = line.rstrip(b"\r\n").partition(b":")
                if field == b"event":
                    name = value.strip().decode()
                elif field == b"data":
                    data += value + b"\n"
                elif not line.strip() and data:
                    yield name, json.loads(data)
                    name, data = "", b""

    @asynccontextmanager
    async def _request(
        self, method: str, path: str, token: str | None, headers: dict[str, str] | None = None, **request: Any
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        if token := token or self.token:
            headers = {"Authorization": f"Bearer {token.strip()}", **(headers or {})}
        try:
            async with self._session.request(method, self.url + path, headers=headers, **request) as response:
                if response.content_type == "application/problem+json":
                    raise Refused(await response.json())
                if not response.ok:
                    detail = f"{self.url}{path} answered {response.status} {response.reason}."
                    raise Refused({"status": response.status, "detail": detail})
                yield response
        except aiohttp.ContentTypeError as error:
            raise Unreachable(f"{self.url} does not answer as Gieok does: check the address.") from error
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Unreachable(f"No answer from {self.url}: check that Gieok is running there.") from error


def find_stack(url: str | None, data: Path | None, token: str | None) -> Client:
    """Return a client for `url` or the folder's stack. A folder's credentials go to no other address."""
    admin_key = os.environ.get("GIEOK_ADMIN_KEY")
    folder = Folder(data)
    running = folder.running()
    if running and (not url or url.rstrip("/") == running.url):
        return Client(running.url, token or folder.read_secret("owner-token"), running.admin_key)
    if not url:
        raise folder.not_running("give --url")
    if not url.startswith(("http://", "https://")):
        raise click.BadParameter("it must begin with http:// or https://.", param_hint="--url")
    return Client(url, token, admin_key)


def stack_options(command: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """Run an async command with an open `Client` as its first argument. Put this directly above it."""

    @click.option("--url", envvar="GIEOK_URL", metavar="URL", help="A gateway other than that of `gieok up`.")
    @data_option
    @click.option("--token", envvar="GIEOK_TOKEN", help="A user's token.  [default: the owner's]")
    @functools.wraps(command)
    def run(url: str | None, data: Path | None, token: str | None, **options: Any) -> None:
        async def connected() -> None:
            async with find_stack(url, data, token) as client:
                await command(client, **options)

        asyncio.run(connected())

    return run
