"""The routes that take or give a file share these helpers."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import quote

from litestar import Response

# Few, since a file can take hundreds of megabytes while it is read.
_workers = ThreadPoolExecutor(2, thread_name_prefix="files")


async def in_thread[**Arguments, Result](
    work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_workers, partial(work, *args, **kwargs))


def download(content: bytes, name: str, suffix: str, media_type: str) -> Response[bytes]:
    stem = re.sub(r"[^\w()-]+", " ", name)[:60].strip() or "export"
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(stem)}.{suffix}"}
    return Response(content, media_type=media_type, headers=headers)
