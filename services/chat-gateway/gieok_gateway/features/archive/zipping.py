"""Streams a ZIP file while it is being written."""

import asyncio
import io
import zipfile
from collections.abc import AsyncIterable, AsyncIterator
from datetime import UTC, datetime
from typing import Any

File = tuple[str, bytes | AsyncIterable[bytes]]
CHUNK_BYTES = 64 * 2**10


class _Outlet(io.RawIOBase):
    """It cannot seek, so zipfile puts each size after its file instead of going back."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any) -> int:
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        taken, self.waiting = bytes(self.waiting), bytearray()
        return taken


async def zipped(files: AsyncIterable[File]) -> AsyncIterator[bytes]:
    """If `files` fails, the end of the archive is never sent, so that a part cannot pass for the whole."""
    outlet, now = _Outlet(), datetime.now(UTC).timetuple()[:6]
    archive = zipfile.ZipFile(outlet, "w")
    async for name, content in files:
        entry = zipfile.ZipInfo(name, now)
        entry.compress_type = zipfile.ZIP_DEFLATED
        with archive.open(entry, "w", force_zip64=not isinstance(content, bytes)) as file:
            async for piece in _pieces(content):
                for start in range(0, len(piece), CHUNK_BYTES):
                    file.write(piece[start : start + CHUNK_BYTES])
                    await asyncio.sleep(0)  # A chunk takes a millisecond or two: let other requests run.
                if len(outlet.waiting) >= CHUNK_BYTES:
                    yield outlet.take()
    archive.close()
    yield outlet.take()


async def _pieces(content: bytes | AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    if isinstance(content, bytes):
        yield content
    else:
        async for piece in content:
            yield piece
