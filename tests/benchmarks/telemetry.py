"""The processor time that tracing and metrics add to one request: `python -m tests.benchmarks.telemetry`.

Run it with and without OTEL_EXPORTER_OTLP_ENDPOINT.
"""

import asyncio
import time

from gieok_contracts.base import Service
from gieok_runtime import telemetry
from gieok_runtime.http_tracing import TracingMiddleware

REQUESTS = 2_000  # fewer than the exporter's queue holds, so that no span is dropped


async def nothing(*_):
    pass


async def microseconds(app):
    scope = {"path": "/v1/me", "path_template": "/v1/me", "method": "GET", "headers": []}
    began = time.process_time()
    for _ in range(REQUESTS):
        await app(scope, nothing, nothing)
    await asyncio.sleep(2)  # the export runs in a thread
    return (time.process_time() - began) / REQUESTS * 1e6


if __name__ == "__main__":
    telemetry.start(Service.GATEWAY)
    print(f"{asyncio.run(microseconds(TracingMiddleware(nothing))):.0f} µs a request")
